// Lets a caller loop over a deck's lanes, placements and equipment slots.
// Placements are numbered from 0 through the front, mid and back lanes.

#ifndef LANESIM_SIM_CATALOG_PLACEMENTS_H_
#define LANESIM_SIM_CATALOG_PLACEMENTS_H_

#include <array>
#include <string>

#include "lanesim/v1/battle.pb.h"

namespace lanesim::catalog {

inline auto LanesOf(const v1::Deck& deck) {
  return std::array{&deck.front(), &deck.mid(), &deck.back()};
}
inline auto LanesOf(v1::Deck& deck) {
  return std::array{deck.mutable_front(), deck.mutable_mid(),
                    deck.mutable_back()};
}

inline int PlacementCount(const v1::Deck& deck) {
  return deck.front_size() + deck.mid_size() + deck.back_size();
}

// Returns the placement of that number, which `deck`, a v1::Deck, must have.
auto& PlacementAt(auto& deck, int number) {
  const auto lanes = LanesOf(deck);
  int lane = 0;
  while (number >= lanes[lane]->size()) number -= lanes[lane++]->size();
  return (*lanes[lane])[number];
}

// Returns pointers to the ids of the weapon, the armor and the accessory.
inline auto SlotsOf(const v1::Placement& placement) {
  return std::array{&placement.weapon(), &placement.armor(),
                    &placement.accessory()};
}
inline auto SlotsOf(v1::Placement& placement) {
  return std::array{placement.mutable_weapon(), placement.mutable_armor(),
                    placement.mutable_accessory()};
}

// Returns the index of the item's slot among those.
inline int SlotIndexOf(const v1::Equipment& item) {
  return item.slot() - v1::SLOT_WEAPON;
}

// Returns the slot of `holder` that takes the item.
inline std::string& SlotFor(const v1::Equipment& item, v1::Placement& holder) {
  return *SlotsOf(holder)[SlotIndexOf(item)];
}

// Returns the lane that suits the unit's role: 0 (front) or 2 (back) for the
// first of its tags that is "tank" or "dealer", and 1 if it has neither.
inline int HomeLane(const v1::Unit& unit) {
  for (const std::string& tag : unit.tags()) {
    if (tag == "tank") return 0;
    if (tag == "dealer") return 2;
  }
  return 1;
}

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_PLACEMENTS_H_
