// Finds the allies near a unit, for both set-up and the battle (docs/rules.md,
// "Selectors").

#ifndef LANESIM_SIM_ENGINE_POSITION_H_
#define LANESIM_SIM_ENGINE_POSITION_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// Returns the places that `who` chooses: kNeighbors, kLaneAhead or kLaneBehind.
// `standing` and `in_lane` are sets of places on the side of `unit`.
inline uint32_t PlacesNear(const UnitImage& unit, Who who, uint32_t standing,
                           const std::array<uint32_t, kLaneCount>& in_lane) {
  const auto lane = static_cast<size_t>(unit.lane);
  if (who == Who::kLaneAhead)
    return unit.lane == Lane::kFront ? 0 : standing & in_lane[lane - 1];
  if (who == Who::kLaneBehind)
    return unit.lane == Lane::kBack ? 0 : standing & in_lane[lane + 1];
  const uint32_t others = standing & in_lane[lane] & ~unit.place;
  const uint32_t ahead = others & (unit.place - 1);
  return std::bit_floor(ahead) | LowestBit(others & ~ahead);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_POSITION_H_
