// Tests a unit against a filter, by its current lane and interval.

#ifndef LANESIM_SIM_ENGINE_FILTER_H_
#define LANESIM_SIM_ENGINE_FILTER_H_

#include <algorithm>

#include "sim/engine/content.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// Returns whether Matches depends on nothing but the unit's lane.
inline bool TestsOnlyLanes(const Filter& filter) {
  return filter.grade == kNoGrade && filter.tag == kNoTag &&
         filter.interval_at_most_ms == kUnlimited;
}

inline bool Matches(const UnitImage& unit, const Filter& filter) {
  if ((filter.lanes >> static_cast<int>(unit.lane) & 1) == 0 ||
      unit.interval_ms() > filter.interval_at_most_ms) {
    return false;
  }
  const UnitKind* kind = unit.details->kind;
  if (filter.grade != kNoGrade &&
      (kind == nullptr || kind->grade != filter.grade)) {
    return false;
  }
  return filter.tag == kNoTag ||
         (kind != nullptr &&
          std::ranges::find(kind->tags, filter.tag) != kind->tags.end());
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_FILTER_H_
