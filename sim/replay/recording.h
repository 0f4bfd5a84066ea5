// One battle as it is being recorded. Like any battle, it can pause.
//
//   std::unique_ptr<Recording> take = *studio.Begin(a, b, rules, seed, battle);
//   for (bool ended = false; !ended;) {
//     int64_t work = 1000;
//     ended = take->Run(work);
//   }
//   if (take->status().ok()) Keep(take->replay());

#ifndef LANESIM_SIM_REPLAY_RECORDING_H_
#define LANESIM_SIM_REPLAY_RECORDING_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/battle.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/set_up_observer.h"
#include "sim/engine/setting.h"
#include "sim/replay/cause_index.h"
#include "sim/replay/event_writer.h"
#include "sim/replay/participants.h"

namespace lanesim::replay {

// Not thread-safe, but a paused take may go on in another thread.
class Recording {
 public:
  // For ReplayRecorder. `head` is a replay up to its inputs, of which `rules`,
  // `a` and `b` are the resolved forms. The first three arguments must outlive
  // it.
  Recording(const catalog::Catalog& catalog, const CauseIndex& causes,
            engine::Battle& battle, v1::Replay head, engine::Rules rules,
            const engine::Deck& a, const engine::Deck& b, int kept_events);

  // As engine::Battle::Run, with the writing of events counted as work. Returns
  // whether the take has ended, after which it must not be called again.
  bool Run(int64_t& work);

  // OutOfRange for a replay past the size in format.h, or a battle that does
  // twenty times that much work unseen. The take ends there.
  const absl::Status& status() const { return status_; }

  // What has been recorded and not drained.
  v1::Replay& replay() { return replay_; }
  // Moves that to the end of `serialized`. The pieces, joined, are the bytes of
  // the whole replay.
  void Drain(std::string& serialized);

 private:
  // A deck after set-up, with the passives that each of its units was given.
  struct WatchedLineup final : engine::SetUpObserver {
    WatchedLineup(const engine::Setting& setting, const engine::Deck& deck);

    void OnCondition(size_t /*owner*/, const engine::Condition& /*condition*/,
                     int64_t /*found*/, bool /*holds*/) override {}
    void OnPassive(size_t owner, const engine::Passive& passive,
                   uint32_t targets) override;

    GivenPassives passives;
    engine::Lineup lineup;
  };

  void End();
  void Refuse(int64_t limit, const char* of_what);

  engine::Battle& battle_;
  v1::Replay replay_;
  const engine::Setting setting_;
  const WatchedLineup a_;
  const WatchedLineup b_;
  Participants participants_;
  EventWriter writer_;
  int64_t engine_work_ = 0;
  int64_t drained_bytes_ = 0;
  absl::Status status_;
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_RECORDING_H_
