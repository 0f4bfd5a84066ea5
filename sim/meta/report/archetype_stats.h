// Reports how each archetype scores, and whether one of them rules the meta.

#ifndef LANESIM_SIM_META_REPORT_ARCHETYPE_STATS_H_
#define LANESIM_SIM_META_REPORT_ARCHETYPE_STATS_H_

#include "lanesim/v1/meta.pb.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

// Fills `archetypes`, `archetype_matchups`, the `ruling` except for its
// counters, and each band's `archetypes`. The report must already have its
// bands. Each list has every archetype, in the order of kArchetypes.
// Thread-safe.
void AddArchetypeStats(const Population& population, const BattleCounts& counts,
                       v1::MetaReport& report);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_ARCHETYPE_STATS_H_
