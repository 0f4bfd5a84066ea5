// Works out why a goal cannot be met. All functions are thread-safe.

#ifndef LANESIM_SIM_META_BALANCE_OBSTACLES_H_
#define LANESIM_SIM_META_BALANCE_OBSTACLES_H_

#include <span>
#include <vector>

#include "lanesim/v1/balance.pb.h"
#include "sim/meta/balance/response_model.h"
#include "sim/meta/balance/terms.h"

namespace lanesim::meta {

// Returns an obstacle for each goal that no game can meet, by itself or
// together with another. It needs no battle.
std::vector<v1::GoalObstacle> FindLogicalObstacles(
    std::span<const Criterion> goals, int time_limit_ms);

// Asks the model what would happen if only that goal counted.
v1::GoalObstacle FindObstacle(int goal, std::span<const Term> terms,
                              const ResponseModel& model,
                              const Patcher& patcher, int most_edits);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_OBSTACLES_H_
