// Works out which lanes the selectors by position connect. All functions are
// thread-safe.

#ifndef LANESIM_SIM_AUDIT_POSITION_H_
#define LANESIM_SIM_AUDIT_POSITION_H_

#include <algorithm>

#include "lanesim/v1/catalog.pb.h"

namespace lanesim::audit {

// Returns the lane in which `who` selects for an owner in the lane `own`, or
// LANE_UNSPECIFIED if there is no such lane.
inline v1::Lane LaneReached(v1::Who who, v1::Lane own) {
  int lane = own;
  if (who == v1::WHO_LANE_AHEAD) --lane;
  if (who == v1::WHO_LANE_BEHIND) ++lane;
  return lane < v1::LANE_FRONT || lane > v1::LANE_BACK
             ? v1::LANE_UNSPECIFIED
             : static_cast<v1::Lane>(lane);
}

// Returns a filter of the lanes from which the selector reaches one that its
// own filter allows. It lists no lane if there is none.
inline v1::Filter LanesThatReach(const v1::Selector& selector) {
  const auto& allowed = selector.filter().lanes();
  v1::Filter filter;
  for (const v1::Lane own : {v1::LANE_FRONT, v1::LANE_MID, v1::LANE_BACK}) {
    const v1::Lane lane = LaneReached(selector.who(), own);
    if (lane != v1::LANE_UNSPECIFIED &&
        (allowed.empty() || std::ranges::count(allowed, lane) > 0))
      filter.add_lanes(own);
  }
  return filter;
}

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_POSITION_H_
