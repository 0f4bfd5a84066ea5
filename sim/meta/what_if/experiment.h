// Measures what a change to the catalog or the rules does. Both arms, unchanged
// and changed, play the same opponents or bots on the same seeds, so the
// comparison is paired.

#ifndef LANESIM_SIM_META_WHAT_IF_EXPERIMENT_H_
#define LANESIM_SIM_META_WHAT_IF_EXPERIMENT_H_

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/run_service.pb.h"
#include "lanesim/v1/what_if.pb.h"
#include "sim/batch/executor.h"
#include "sim/catalog/catalog.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/population.h"
#include "sim/meta/schedule.h"
#include "sim/meta/what_if/criteria.h"
#include "sim/meta/what_if/entry_trials.h"
#include "sim/meta/what_if/metrics.h"
#include "sim/meta/what_if/play_arms.h"
#include "sim/meta/what_if/verdict.h"

namespace lanesim::meta {

// Returns whether the report's stamps differ. If they do not, the arms are the
// same game, so no battle that was left unplayed could differ either.
inline bool ArmsDiffer(const v1::ExperimentReport& report) {
  return report.before().SerializeAsString() !=
         report.after().SerializeAsString();
}

// Compares two arms on one ladder. Their jobs must have the same seed, and
// decks of the same days and weights. `plan` is that of `before` for these
// criteria, and `trials` are those that changed the decks of `after`. If a
// criterion names an entry or days that there are not, the result is
// InvalidArgument, with its file and line. Thread-safe.
absl::StatusOr<v1::ExperimentReport> ExperimentOnLadder(
    const ExperimentPlan& plan, const Arm& before, const Arm& after,
    std::vector<Criterion> criteria, std::span<const EntryTrial> trials = {});

// Compares two catalogs, each under its `rules`, on whole runs. The unchanged
// arm comes first, and the request's own rules are ignored. Its ghosts are
// refitted to each arm's limit on a lane. A criterion's `of` must name a bot or
// a tier. `on_progress` is as in run::SimulationOptions. This blocks, so a task
// of `executor` must not call it.
absl::StatusOr<v1::ExperimentReport> ExperimentOnRuns(
    const std::array<std::shared_ptr<const catalog::Catalog>, 2>& catalogs,
    const std::array<v1::Rules, 2>& rules,
    const v1::SimulateRunsRequest& request, std::vector<Criterion> criteria,
    batch::Executor& executor, const std::function<void(int64_t)>& on_progress);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_EXPERIMENT_H_
