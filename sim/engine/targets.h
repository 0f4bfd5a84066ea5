// Selecting an effect's targets (docs/rules.md, "Abilities").

#ifndef LANESIM_SIM_ENGINE_TARGETS_H_
#define LANESIM_SIM_ENGINE_TARGETS_H_

#include <algorithm>
#include <bit>
#include <cstdint>

#include "sim/engine/bits.h"
#include "sim/engine/chance.h"
#include "sim/engine/content.h"
#include "sim/engine/filter.h"
#include "sim/engine/side.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

inline Places KeepMatching(Targets among, const Filter& filter) {
  for (const Unit& unit : among) {
    if (!Matches(unit, filter)) among.places &= ~unit.place;
  }
  return among.places;
}

inline Places KeepWeakest(Targets among) {
  // Below the missing HP, the reverse of the place makes the first in line win.
  uint64_t weakest = 0;
  for (const Unit& unit : among) {
    weakest =
        std::max(weakest, static_cast<uint64_t>(unit.max_hp - unit.hp) << 32 |
                              ~unit.place);
  }
  return ~static_cast<Places>(weakest) & among.places;
}

inline Places KeepRandom(Places places, Dice& dice) {
  if (places == 0) return 0;
  for (uint32_t skip = dice.Pick(std::popcount(places)); skip > 0; --skip) {
    places &= places - 1;
  }
  return LowestBit(places);
}

// A banner has no place, so selecting one selects nothing. It stands in for
// `other` where a trigger has none.
[[gnu::always_inline]] inline Targets Select(const Selector& selector,
                                             const Unit& owner,
                                             const Unit& other) {
  const Who who = selector.who();
  const Unit& subject = who == Who::kOther ? other : owner;
  const Side* side = selector.hostile() ? subject.enemies : subject.allies;
  Targets among = {side, side->standing};
  if (selector.filtered()) [[unlikely]]
    among.places = KeepMatching(among, selector.filter());
  if (who == Who::kAllies || who == Who::kEnemies) return among;
  if (who == Who::kFirstEnemy) return {side, LowestBit(among.places)};
  if (who == Who::kWeakestAlly) return {side, KeepWeakest(among)};
  if (who == Who::kSelf || who == Who::kOther)
    return {side, among.places & subject.place};
  return {side, KeepRandom(among.places, owner.allies->dice)};
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_TARGETS_H_
