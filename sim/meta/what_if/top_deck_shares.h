// How much of the best decks each entry is in, in the two arms of an
// experiment.

#ifndef LANESIM_SIM_META_WHAT_IF_TOP_DECK_SHARES_H_
#define LANESIM_SIM_META_WHAT_IF_TOP_DECK_SHARES_H_

#include <vector>

#include "lanesim/v1/what_if.pb.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

// One arm's decks, and how they did.
struct ArmResults {
  const Population& population;
  const BattleCounts& counts;
};

// The best decks are the top tenth of each band, by weight. Both arms have the
// same members. The greatest share afterwards comes first. Thread-safe.
std::vector<v1::Comparison> TopDeckShares(const ArmResults& before,
                                          const ArmResults& after);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_TOP_DECK_SHARES_H_
