// Measures the share of the best decks that hold each entry, in both arms of an
// experiment.

#ifndef LANESIM_SIM_META_WHAT_IF_TOP_DECK_SHARES_H_
#define LANESIM_SIM_META_WHAT_IF_TOP_DECK_SHARES_H_

#include <vector>

#include "lanesim/v1/what_if.pb.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/what_if/criteria.h"

namespace lanesim::meta {

// The top decks are this share of a band's weight.
inline constexpr double kBestShare = 0.1;

// The best decks are the top tenth, by weight, of each band's decks of those
// days. The intervals come from a bootstrap over players. Both arms must have
// the same members. The result is sorted by the share in `after`, the greatest
// first. Thread-safe.
std::vector<v1::Comparison> TopDeckShares(const BattleCounts& before,
                                          const BattleCounts& after,
                                          DayRange days = {});

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_TOP_DECK_SHARES_H_
