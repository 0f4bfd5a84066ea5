// Reports each entry's usage, win rate and value, and judges whether it is too
// strong or too weak. All functions are thread-safe.

#ifndef LANESIM_SIM_META_REPORT_ENTRY_STATS_H_
#define LANESIM_SIM_META_REPORT_ENTRY_STATS_H_

#include <optional>

#include "lanesim/v1/meta.pb.h"
#include "sim/meta/battle_counts.h"

namespace lanesim::meta {

// A value over par this close to 0 calls for no rebalancing.
inline constexpr double kMinEffect = 0.02;

// Estimates one measure of an entry, or returns nothing without data. A synergy
// cannot be swapped, so its value over replacement is its removal value minus
// the mean of the other synergies' removal values.
std::optional<v1::Estimate> EstimateMeasure(const BattleCounts& counts,
                                            Measure measure, int entry_index,
                                            int band = BattleCounts::kAllBands);

// Fills the `entries` of the report and of its bands. The report must already
// have its bands.
void AddEntryStats(const BattleCounts& counts, v1::MetaReport& report);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_ENTRY_STATS_H_
