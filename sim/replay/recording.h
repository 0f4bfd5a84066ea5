// One battle as it is being recorded. Like any battle, it can pause.
//
//   auto recording = *recorder.Begin(a, b, rules, seed, battle);
//   for (bool ended = false; !ended;) {
//     int64_t work = 1000;
//     ended = recording->Run(work);
//   }
//   if (recording->status().ok()) Keep(recording->replay());

#ifndef LANESIM_SIM_REPLAY_RECORDING_H_
#define LANESIM_SIM_REPLAY_RECORDING_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/battle.h"
#include "sim/engine/inputs.h"
#include "sim/engine/setting.h"
#include "sim/replay/cause_index.h"
#include "sim/replay/event_writer.h"
#include "sim/replay/participants.h"

namespace lanesim::replay {

// A Recording is not thread-safe, but a paused one may go on in another thread.
class Recording {
 public:
  // Only ReplayRecorder calls this. `head` holds the replay's versions and
  // inputs, and `rules`, `a` and `b` are the engine's form of those inputs. The
  // first three arguments must outlive the recording.
  Recording(const catalog::Catalog& catalog, const CauseIndex& causes,
            engine::Battle& battle, v1::Replay head, engine::Rules rules,
            const engine::Deck& a, const engine::Deck& b, int kept_events);

  // Plays on like engine::Battle::Run, and also counts the writing of events as
  // work. Returns whether the recording has ended, after which it must not be
  // called again.
  bool Run(int64_t& work);

  // Returns OutOfRange if the battle was too long, which ends the recording.
  // That means past a limit of format.h, or past 5 happenings or 20 units of
  // engine work for each of the kMaxEvents events that a replay may hold.
  const absl::Status& status() const { return status_; }

  // Returns what has been recorded and not yet drained.
  v1::Replay& replay() { return replay_; }
  // Encodes replay() onto the end of `serialized`, and clears it. The pieces,
  // joined, are the bytes of the whole replay.
  void Drain(std::string& serialized);

 private:
  void End();
  void Refuse(int64_t limit, const char* of_what);

  engine::Battle& battle_;
  v1::Replay replay_;
  const engine::Setting setting_;
  const ObservedLineup a_;
  const ObservedLineup b_;
  Participants participants_;
  EventWriter writer_;
  int64_t engine_work_ = 0;
  int64_t drained_bytes_ = 0;
  absl::Status status_;
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_RECORDING_H_
