// Plays the rounds of the solver's search (docs/statistics.md). In each, bots
// play the patched game, the goals are measured on their ghosts, and a model of
// the levers' effects proposes the next patch.

#ifndef LANESIM_SIM_META_BALANCE_SEARCH_H_
#define LANESIM_SIM_META_BALANCE_SEARCH_H_

#include <span>

#include "absl/status/status.h"
#include "lanesim/v1/balance.pb.h"
#include "sim/meta/balance/balance_job.h"
#include "sim/meta/balance/observer.h"
#include "sim/meta/balance/patcher.h"

namespace lanesim::meta {

// Continues `progress` until its search is over. The goals that have an
// obstacle in `hopeless` are left out.
absl::Status SearchForPatch(const BalanceJob& job, const BalanceHooks& hooks,
                            const Patcher& patcher,
                            std::span<const v1::GoalObstacle> hopeless,
                            Observer& observer, v1::BalanceProgress& progress);

// Returns the round with the fewest edits among those that met all goals, or
// else the one that came nearest. There must be a round.
const v1::BalanceRound& BestRound(const v1::BalanceProgress& progress);

// Returns whether the last few rounds have come no nearer to the goals.
bool StoppedImproving(const v1::BalanceProgress& progress);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_SEARCH_H_
