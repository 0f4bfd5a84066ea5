// One battle as it is being recorded, straight into the bytes of a v1::Replay.
// Like any battle, it can pause.
//
//   const auto recording = inputs.Begin(a, b, seed, battle);
//   for (bool ended = false; !ended;) {
//     int64_t work = 1000;
//     ended = recording->Run(work);
//   }
//   if (recording->status().ok()) Keep(recording->Take());

#ifndef LANESIM_SIM_REPLAY_RECORDING_H_
#define LANESIM_SIM_REPLAY_RECORDING_H_

#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "sim/base/wire/writer.h"
#include "sim/engine/battle.h"
#include "sim/engine/lineup.h"
#include "sim/engine/setting.h"
#include "sim/replay/event_writer.h"
#include "sim/replay/participants.h"
#include "sim/replay/replay_catalog.h"

namespace lanesim::replay {

// A Recording is not thread-safe, but a paused one may go on in another thread.
class Recording {
 public:
  struct Inputs {
    const engine::Setting& setting;
    const Roster& roster_a;
    const Roster& roster_b;
    const engine::Lineup& lineup_a;
    const engine::Lineup& lineup_b;
    uint64_t seed;
  };

  // Only PreparedInputs calls this. `head` holds the replay's versions and its
  // encoded inputs. All that is passed by reference must outlive the recording.
  Recording(const ReplayCatalog& catalog, wire::Writer head,
            engine::Battle& battle, const Inputs& inputs, int kept_events);

  // Plays on like engine::Battle::Run, and also counts the writing of the
  // replay as work. Returns whether the recording has ended, after which it
  // must not be called again.
  bool Run(int64_t& work);

  // Returns OutOfRange if the battle was too long, which ends the recording.
  // That means past a limit of format.h, or past 5 happenings or 20 units of
  // engine work for each of the kMaxEvents events that a replay may hold.
  const absl::Status& status() const { return status_; }

  // Returns the serialized replay, once the recording has ended without error.
  std::string Take() { return std::move(replay_).Take(); }

 private:
  // Returns all the work that has been done so far.
  int64_t WorkDone() const;
  void End();
  void Refuse(int64_t limit, const char* of_what);

  engine::Battle& battle_;
  wire::Writer replay_;
  Participants participants_;
  EventWriter writer_;
  int64_t engine_work_ = 0;
  // This much of WorkDone has been taken from the allowances given to Run.
  int64_t charged_work_ = 0;
  absl::Status status_;
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_RECORDING_H_
