// Tells which battles a change to the game can reach, so that only those are
// played again. The other results are known from the game before the change.

#ifndef LANESIM_SIM_META_WHAT_IF_GAME_DIFFERENCE_H_
#define LANESIM_SIM_META_WHAT_IF_GAME_DIFFERENCE_H_

#include <array>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/battle_summary.h"
#include "sim/meta/matchup_list.h"

namespace lanesim::meta {

// Both runners must outlive the difference. Thread-safe.
class GameDifference {
 public:
  GameDifference(const BatchRunner& before, const BatchRunner& after);

  // Returns what `after.PlayBattles(list)` would. `earlier` holds the results
  // of `earlier_list` in the game before. That list must have the same matchups
  // and variants, but its decks may differ.
  absl::StatusOr<std::vector<BattleSummary>> PlayAgain(
      const MatchupList& list, const MatchupList& earlier_list,
      std::vector<BattleSummary> earlier) const;

 private:
  // Holds the kinds of entries, with their indexes in one of the catalogs.
  using EntrySet = absl::flat_hash_set<std::pair<v1::EntryKind, int>>;

  // Marks in `reached` each deck of the list that holds a changed entry, or
  // sets one off, in the game of that number.
  absl::Status MarkReached(int game, const MatchupList& list,
                           std::vector<bool>& reached) const;

  // The game before the change comes first.
  const std::array<const BatchRunner*, 2> games_;
  std::array<EntrySet, 2> changed_;
  bool reaches_all_ = false;
  bool changes_synergies_ = false;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_GAME_DIFFERENCE_H_
