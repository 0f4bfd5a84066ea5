// Plays a list of matchups straight on the engine, without the messages that a
// batch request and its results would take.

#ifndef LANESIM_SIM_META_PLAY_LOCALLY_H_
#define LANESIM_SIM_META_PLAY_LOCALLY_H_

#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/batch/executor.h"
#include "sim/catalog/catalog.h"
#include "sim/meta/battle_summary.h"
#include "sim/meta/matchup_list.h"

namespace lanesim::meta {

// Returns the results in the list's order, or InvalidArgument if a deck or the
// rules are not legal. This blocks, so a task of `executor` must not call it.
// Thread-safe.
absl::StatusOr<std::vector<BattleSummary>> PlayLocally(
    const MatchupList& list, const catalog::Catalog& catalog,
    const v1::Rules& rules, batch::Executor& executor);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_PLAY_LOCALLY_H_
