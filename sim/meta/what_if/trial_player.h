// Plays one schedule in one version of the game after another. It keeps the
// first version's results, and later plays only the battles that the difference
// can reach.

#ifndef LANESIM_SIM_META_WHAT_IF_TRIAL_PLAYER_H_
#define LANESIM_SIM_META_WHAT_IF_TRIAL_PLAYER_H_

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/battle_summary.h"
#include "sim/meta/schedule.h"

namespace lanesim::meta {

// `schedule` must outlive the player. Not thread-safe.
class TrialPlayer {
 public:
  explicit TrialPlayer(const Schedule& schedule);

  // The runner's catalog must have the population's entries, in the same order.
  absl::StatusOr<BattleCounts> Play(BatchRunner runner);

  // Returns how many battles were not played, since their results were known.
  int64_t known_battles() const { return known_battles_; }

 private:
  absl::StatusOr<BattleCounts> PlayFirst(const BatchRunner& runner);

  const Schedule& schedule_;
  std::optional<BatchRunner> first_runner_;
  // The index is the list's number.
  std::vector<std::vector<BattleSummary>> first_results_;
  std::atomic<int64_t> known_battles_ = 0;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_TRIAL_PLAYER_H_
