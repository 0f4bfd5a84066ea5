// Compares two catalogs on whole runs. Run n has the same seed and bot under
// both, so the comparison is paired.

#ifndef LANESIM_SIM_META_WHAT_IF_EXPERIMENT_ON_RUNS_H_
#define LANESIM_SIM_META_WHAT_IF_EXPERIMENT_ON_RUNS_H_

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/run_service.pb.h"
#include "lanesim/v1/what_if.pb.h"
#include "sim/batch/executor.h"
#include "sim/catalog/catalog.h"
#include "sim/meta/what_if/criteria.h"

namespace lanesim::meta {

inline constexpr auto kRunMetrics = std::to_array<Metric>({
    {.name = "run_days", .is_share = false},
    {.name = "last_day_rate"},
    {.name = "pve_win_rate"},
    {.name = "level", .is_share = false},
    {.name = "gold_per_day", .is_share = false},
    {.name = "score", .of_entries = true},
});

// The unchanged catalog comes first. A criterion's `of` must name a bot.
// `on_progress` is as in run::SimulationOptions. This blocks, so a task of
// `executor` must not call it.
absl::StatusOr<v1::ExperimentReport> ExperimentOnRuns(
    const std::array<std::shared_ptr<const catalog::Catalog>, 2>& catalogs,
    const v1::SimulateRunsRequest& request, std::vector<Criterion> criteria,
    batch::Executor& executor, const std::function<void(int64_t)>& on_progress);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_EXPERIMENT_ON_RUNS_H_
