// Plays battles and records them as messages. To record many battles as bytes,
// or to pause one, use prepared_inputs.h.
//
//   const ReplayRecorder recorder(catalog);
//   absl::StatusOr<v1::Replay> replay = recorder.Record(a, b, rules, seed);

#ifndef LANESIM_SIM_REPLAY_REPLAY_RECORDER_H_
#define LANESIM_SIM_REPLAY_REPLAY_RECORDER_H_

#include <cstdint>
#include <memory>
#include <stop_token>
#include <utility>

#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/replay/format.h"
#include "sim/replay/replay_catalog.h"

namespace lanesim::replay {

// A ReplayRecorder is immutable, so any number of threads may share one.
class ReplayRecorder {
 public:
  explicit ReplayRecorder(std::shared_ptr<const catalog::Catalog> catalog)
      : catalog_(std::make_shared<ReplayCatalog>(std::move(catalog))) {}

  // Records a whole battle. Returns InvalidArgument for a bad deck or bad
  // rules, with a path that opens with "deck_a", "deck_b" or "rules";
  // OutOfRange as Recording::status does; and Cancelled soon after `stop` is
  // requested. Only the first `kept_events` events and the `end` event are
  // kept, but all events count towards the limits.
  absl::StatusOr<v1::Replay> Record(const v1::Deck& deck_a,
                                    const v1::Deck& deck_b,
                                    const v1::Rules& rules, uint64_t seed,
                                    const std::stop_token& stop = {},
                                    int kept_events = kMaxEvents) const;

 private:
  std::shared_ptr<const ReplayCatalog> catalog_;
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_REPLAY_RECORDER_H_
