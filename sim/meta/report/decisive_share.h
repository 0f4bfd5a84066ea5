// Measures how often entries make any difference to a result.

#ifndef LANESIM_SIM_META_REPORT_DECISIVE_SHARE_H_
#define LANESIM_SIM_META_REPORT_DECISIVE_SHARE_H_

#include <optional>
#include <set>

#include "sim/meta/battle_counts.h"
#include "sim/meta/scales.h"

namespace lanesim::meta {

// Returns the share of the holders' meetings whose score changes when one copy
// of the entry is removed, or nothing if it never was. Thread-safe.
std::optional<double> DecisiveShare(const BattleCounts& counts,
                                    int entry_index);

// Returns the indexes of the scale's entries whose share is shown to be next to
// nothing. Thread-safe.
std::set<int> UselessEntries(const BattleCounts& counts, const Scale& scale);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_DECISIVE_SHARE_H_
