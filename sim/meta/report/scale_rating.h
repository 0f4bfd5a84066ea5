// Rates the entries of one scale against par (docs/statistics.md).

#ifndef LANESIM_SIM_META_REPORT_SCALE_RATING_H_
#define LANESIM_SIM_META_REPORT_SCALE_RATING_H_

#include <map>
#include <set>
#include <vector>

#include "sim/meta/battle_counts.h"
#include "sim/meta/jackknife.h"
#include "sim/meta/scales.h"
#include "sim/meta/stats/par.h"

namespace lanesim::meta {

struct EntryRating {
  // The value over par in each band that has data, and over all of them at
  // BattleCounts::kAllBands.
  std::map<int, Replicates> values;
  // The par of the entry's rank, minus that of the scale's lowest rank.
  double par = 0;
  // How far the par would fall or rise without any one other entry, or with
  // another line.
  Sway sway = {};
  // The indexes of the other entries that are nearest to that par, with the
  // nearest first.
  std::vector<int> near_par = {};
};

// Returns the rating of each entry that has one, by the entry's index. `counts`
// must have variants of all the scale's entries. The `useless` ones, as
// UselessEntries gives them, have no say in par. Thread-safe.
std::map<int, EntryRating> RateScale(const BattleCounts& counts,
                                     const Scale& scale,
                                     const std::set<int>& useless);

// Does that for a scale whose entries can be swapped, but for `near_par`.
std::map<int, EntryRating> RateBySwaps(const BattleCounts& counts,
                                       const Scale& scale,
                                       const std::set<int>& useless);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_SCALE_RATING_H_
