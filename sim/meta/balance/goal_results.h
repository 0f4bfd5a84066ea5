// Judges the goals by the verdict's figures.

#ifndef LANESIM_SIM_META_BALANCE_GOAL_RESULTS_H_
#define LANESIM_SIM_META_BALANCE_GOAL_RESULTS_H_

#include <span>

#include "lanesim/v1/balance.pb.h"
#include "sim/meta/balance/observer.h"
#include "sim/meta/what_if/criteria.h"

namespace lanesim::meta {

// Sets the report's goals, figures and verdict. If the patch is empty, `before`
// and `after` must be one object. Thread-safe.
void AddGoalResults(std::span<const Criterion> goals, const Observer& observer,
                    const Readings& before, const Readings& after,
                    std::span<const v1::GoalObstacle> obstacles,
                    v1::BalanceReport& report);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_GOAL_RESULTS_H_
