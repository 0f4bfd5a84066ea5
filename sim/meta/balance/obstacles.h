// Finds the goals that are impossible whatever the catalog. Thread-safe.

#ifndef LANESIM_SIM_META_BALANCE_OBSTACLES_H_
#define LANESIM_SIM_META_BALANCE_OBSTACLES_H_

#include <span>
#include <vector>

#include "lanesim/v1/balance.pb.h"
#include "sim/meta/what_if/criteria.h"

namespace lanesim::meta {

// Returns an obstacle for each goal that no game can meet, by itself or
// together with another. It needs no battle.
std::vector<v1::GoalObstacle> FindLogicalObstacles(
    std::span<const Criterion> goals, int time_limit_ms);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_OBSTACLES_H_
