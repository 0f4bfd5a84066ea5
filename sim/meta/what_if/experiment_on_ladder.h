// Compares two catalogs, or two sets of rules, on one ladder. Both arms play
// the same opponents on the same seeds, so the comparison is paired.

#ifndef LANESIM_SIM_META_WHAT_IF_EXPERIMENT_ON_LADDER_H_
#define LANESIM_SIM_META_WHAT_IF_EXPERIMENT_ON_LADDER_H_

#include <array>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/what_if.pb.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/population.h"
#include "sim/meta/schedule.h"
#include "sim/meta/what_if/criteria.h"

namespace lanesim::meta {

inline constexpr auto kBattleMetrics = std::to_array<Metric>({
    {.name = "win_time", .is_share = false},
    {.name = "draw_rate"},
    {.name = "time_out_rate"},
    {.name = "leader_score"},
    {.name = "score", .of_entries = true},
    {.name = "top_deck_share", .of_entries = true},
});

struct Arm {
  const Population& population;
  const BatchRunner& runner;
};

// Schedules the battles of one arm, within half of its job's budget.
absl::StatusOr<Schedule> ExperimentSchedule(const Population& population);

// The arms' jobs must have the same seed, and decks of the same days and
// weights. `schedule` is that of `before`. A criterion's `of` must be an
// entry's id or name, or an archetype's id. Otherwise the result is
// InvalidArgument, with the criterion's file and line. Thread-safe.
absl::StatusOr<v1::ExperimentReport> ExperimentOnLadder(
    const Schedule& schedule, const Arm& before, const Arm& after,
    std::vector<Criterion> criteria);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_EXPERIMENT_ON_LADDER_H_
