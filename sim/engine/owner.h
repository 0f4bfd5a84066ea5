// Numbers a battle's owners: its units, and a banner for each side's other
// abilities. Ids ascend in owner order (docs/rules.md, "Names and orders"):
//
//   0 the leader's banner    2..33 the leader's units, by number
//   1 the follower's banner  34..65 the follower's units

#ifndef LANESIM_SIM_ENGINE_OWNER_H_
#define LANESIM_SIM_ENGINE_OWNER_H_

#include <cstdint>

#include "sim/engine/limits.h"

namespace lanesim::engine {

using OwnerId = uint32_t;

// A side's role is leader (first in a tie) or follower. It is its banner's id.
inline constexpr OwnerId kLeader = 0;
inline constexpr OwnerId kFollower = 1;

inline constexpr OwnerId kFirstUnitId = 2;
inline constexpr OwnerId kOwnerCount = kFirstUnitId + 2 * kMaxFielded;

constexpr bool IsBanner(OwnerId id) { return id < kFirstUnitId; }
constexpr OwnerId UnitId(OwnerId role, uint32_t number) {
  return kFirstUnitId + role * kMaxFielded + number;
}
constexpr OwnerId RoleOf(OwnerId id) {
  return IsBanner(id) ? id : (id - kFirstUnitId) / kMaxFielded;
}

// A set of units of both sides. Bit n stands for the id kFirstUnitId + n.
using UnitSet = uint64_t;

constexpr UnitSet UnitBit(OwnerId id) {
  return UnitSet{1} << (id - kFirstUnitId);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_OWNER_H_
