// Decides which rounds the solver's search plays, and when it is over.
//
// The search first goes after all the goals. If it stalls, it puts each missed
// goal first in turn. That shows whether the goal is out of reach, or which
// others it pulls against.

#ifndef LANESIM_SIM_META_BALANCE_SEARCH_H_
#define LANESIM_SIM_META_BALANCE_SEARCH_H_

#include "absl/status/status.h"
#include "lanesim/v1/balance.pb.h"
#include "sim/meta/balance/round.h"

namespace lanesim::meta {

// Continues `progress` until its search is over, and then it has a round. It
// fills in the context's baseline. Returns DataLoss if `progress` is damaged.
absl::Status SearchForPatch(SearchContext context,
                            v1::BalanceProgress& progress);

// Returns the index of the round that came nearest to the goals within that
// many edits. Among equals it is the one with the fewest edits.
int BestRound(const v1::BalanceProgress& progress, int most_edits);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_SEARCH_H_
