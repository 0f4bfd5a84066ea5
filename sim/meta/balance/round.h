// Plays one round of the solver's search (docs/statistics.md). Bots play the
// patched game, the goals are measured on their ghosts, and a model of the
// levers' effects proposes the next patch.

#ifndef LANESIM_SIM_META_BALANCE_ROUND_H_
#define LANESIM_SIM_META_BALANCE_ROUND_H_

#include <optional>
#include <span>

#include "absl/status/statusor.h"
#include "lanesim/v1/balance.pb.h"
#include "sim/meta/balance/balance_job.h"
#include "sim/meta/balance/observer.h"
#include "sim/meta/balance/patcher.h"

namespace lanesim::meta {

// Holds what all the rounds of a search share.
struct SearchContext {
  const BalanceJob& job;
  const BalanceHooks& hooks;
  const Patcher& patcher;
  Observer& observer;
  // The goals that have an obstacle here are left out.
  std::span<const v1::GoalObstacle> hopeless;
  // This has today's figures for the goals on a change.
  Readings baseline = {};
};

struct RoundResult {
  v1::BalanceRound record;
  LeverSteps next;
  // Whether the game has no patch, and no goal is missed by more than the
  // noise.
  bool left_alone = false;
};

// Plays the round of that `number`, from 0. If it has a `focus`, that goal
// comes before all others and before the limit on edits. Returns
// InvalidArgument if the first round has no data for a goal.
absl::StatusOr<RoundResult> PlayRound(const SearchContext& context, int number,
                                      const LeverSteps& patch,
                                      std::optional<int> focus);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_ROUND_H_
