// What the counts say of the archetypes, and whether one rules. Thread-safe.

#ifndef LANESIM_SIM_META_REPORT_ARCHETYPE_STATS_H_
#define LANESIM_SIM_META_REPORT_ARCHETYPE_STATS_H_

#include "lanesim/v1/meta.pb.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

// Fills `archetypes`, `archetype_matchups`, the ruling but for its counters,
// and the archetypes of the report's bands, which it must have. Each list of
// archetypes has them all, in the order of kArchetypes.
void AddArchetypeStats(const Population& population, const BattleCounts& counts,
                       v1::MetaReport& report);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_ARCHETYPE_STATS_H_
