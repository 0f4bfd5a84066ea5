// Holds one side of a battle and its line (docs/rules.md, "Names and orders").
//
// Every fielded unit, dead or alive, has a place in the line. A set of units in
// line order is then one word, and "the first enemy" is its lowest bit.

#ifndef LANESIM_SIM_ENGINE_SIDE_H_
#define LANESIM_SIM_ENGINE_SIDE_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/engine/bits.h"
#include "sim/engine/chance.h"
#include "sim/engine/content.h"
#include "sim/engine/limits.h"
#include "sim/engine/owner.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// A set of units of one side. Bit n stands for Side::line[n].
using Places = uint32_t;

inline constexpr int kMaxBannerAbilities =
    kMaxAbilitiesPerEntry *
    (kMaxSynergies + kMaxTerrains + kMaxArtifacts + kMaxPerksPerKind);
// Summons wear no equipment, and any unit may have a recharge.
inline constexpr int kMaxSideAbilities =
    kMaxBannerAbilities + kMaxOrders + kBannerRun + kMaxFielded +
    kMaxAbilitiesPerEntry * (kMaxFielded + kMaxPlacements * kSlotCount);
static_assert(kFirstAbilitySlot + kMaxBannerAbilities + kMaxOrders <=
              kShieldSlot);

// This bit of Side::other_death_listeners stands for a unit that may yet be
// summoned.
inline constexpr uint64_t kMaybeSummons = 4;

// The state of a side's orders.
struct OrderState {
  struct Given {
    // The pointer is null until the order is given.
    const Order* order = nullptr;
    Lane lane = Lane::kFront;
    int32_t at_ms = 0;
    int32_t steps_done = 0;
  };

  // The other fields are valid only while this equals Field::battle_number.
  uint64_t battle_number = 0;
  int32_t supply = 0;
  std::array<Given, kMaxOrders> given;
};

struct Side {
  // Returns the first unit of `places`, which must not be empty.
  Unit& First(Places places) const { return *line[LowestIndex(places)]; }
  Places StandingIn(Lane lane) const {
    return standing & in_lane[static_cast<size_t>(lane)];
  }

  void SetStanding(Places places) {
    standing = places;
    // With nobody standing this reads the spare place at the end of the line.
    first = line[LowestIndex(places | uint64_t{1} << kMaxFielded)];
  }

  Places standing = 0;
  std::array<Places, kLaneCount> in_lane = {};
  uint32_t fielded = 0;
  OwnerId role = kLeader;
  // A death listener is an owner, on either side, with an ability that a death
  // on this side triggers. This set holds those that are units.
  UnitSet death_listeners = 0;
  // This set holds those that are banners, by role, and kMaybeSummons.
  uint64_t other_death_listeners = 0;
  Dice dice;
  // Points to the first standing unit in the line.
  Unit* first = nullptr;
  std::array<Unit*, kMaxFielded + 1> line = {};
  uint32_t ability_count = 0;
  alignas(64) std::array<HeldAbility, kMaxSideAbilities> abilities;
  OrderState orders;
  // This changes whenever a unit moves or is summoned.
  uint32_t line_version = 0;
};

// Some units of one side, to loop over in line order. The loop's body may move
// a unit up the line, or change who stands.
struct Targets {
  Targets begin() const { return *this; }
  static std::default_sentinel_t end() { return {}; }
  Unit& operator*() const { return side->First(places); }
  void operator++() { places &= places - 1; }
  bool operator==(std::default_sentinel_t /*end*/) const { return places == 0; }

  const Side* side;
  Places places;
};

inline std::span<HeldAbility> AbilitiesOf(const Unit& owner, Trigger trigger) {
  return AbilitiesOf(*owner.details, trigger, owner.allies->abilities.data());
}

// Moves the unit at `from` forward to `to`. The units that it passes step back,
// and nobody behind `from` moves. It then rebuilds the side's Places sets.
inline void MoveUpLine(Side& side, size_t from, size_t to) {
  Unit** line = side.line.data();
  std::rotate(line + to, line + from, line + from + 1);
  Places standing = 0;
  side.in_lane = {};
  for (uint32_t index = 0; index < side.fielded; ++index) {
    Unit& unit = *line[index];
    unit.place = Places{1} << index;
    side.in_lane[static_cast<size_t>(unit.lane)] |= unit.place;
    if (unit.standing()) standing |= unit.place;
  }
  side.SetStanding(standing);
  ++side.line_version;
}

// Moves the unit at the end of the line to the end of its lane.
inline void JoinLane(Side& side) {
  const size_t last = side.fielded - 1;
  size_t to = last;
  while (to > 0 && side.line[to - 1]->lane > side.line[last]->lane) --to;
  MoveUpLine(side, last, to);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_SIDE_H_
