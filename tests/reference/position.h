// The selectors that go by the owner's position (docs/rules.md, "Selectors").
// Set-up and the battle both use them.

#ifndef LANESIM_TESTS_REFERENCE_POSITION_H_
#define LANESIM_TESTS_REFERENCE_POSITION_H_

#include <algorithm>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "tests/reference/owner.h"

namespace lanesim::reference {

inline bool IsByPosition(v1::Who who) {
  return who == v1::WHO_NEIGHBORS || who == v1::WHO_LANE_AHEAD ||
         who == v1::WHO_LANE_BEHIND;
}

// Returns the units of `line` that `who` names, before any filter. `line` is in
// line order, and holds the owner and the other units that count as standing.
inline std::vector<Owner*> ByPosition(const std::vector<Owner*>& line,
                                      const Owner& owner, v1::Who who) {
  const auto place = std::ranges::find(line, &owner) - line.begin();
  std::vector<Owner*> units;
  for (int i = 0; i < std::ssize(line); ++i) {
    const int lanes_behind = line[i]->lane - owner.lane;
    const bool beside = lanes_behind == 0 && (i == place - 1 || i == place + 1);
    if ((who == v1::WHO_NEIGHBORS && beside) ||
        (who == v1::WHO_LANE_AHEAD && lanes_behind == -1) ||
        (who == v1::WHO_LANE_BEHIND && lanes_behind == 1)) {
      units.push_back(line[i]);
    }
  }
  return units;
}

}  // namespace lanesim::reference

#endif  // LANESIM_TESTS_REFERENCE_POSITION_H_
