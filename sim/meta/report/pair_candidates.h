// Guesses which pairs of entries are worth more together than apart, from the
// battles that were already played. If B is A's partner, then A is worth more
// in the decks that hold B than in those that do not.

#ifndef LANESIM_SIM_META_REPORT_PAIR_CANDIDATES_H_
#define LANESIM_SIM_META_REPORT_PAIR_CANDIDATES_H_

#include <utility>
#include <vector>

#include "sim/meta/battle_counts.h"

namespace lanesim::meta {

// Holds the indexes of two entries, with the lower first.
using EntryPair = std::pair<int, int>;

// Returns every pair that enough decks hold to test it, with the most promising
// first. Synergies are left out, since they are combinations by design.
// Thread-safe.
std::vector<EntryPair> PairCandidates(const BattleCounts& counts);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_PAIR_CANDIDATES_H_
