// Selects an effect's targets (docs/rules.md, "Selectors").

#ifndef LANESIM_SIM_ENGINE_TARGETS_H_
#define LANESIM_SIM_ENGINE_TARGETS_H_

#include <algorithm>
#include <cstdint>

#include "sim/engine/bits.h"
#include "sim/engine/chance.h"
#include "sim/engine/content.h"
#include "sim/engine/filter.h"
#include "sim/engine/position.h"
#include "sim/engine/side.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

inline Places KeepMatching(Targets among, const Filter& filter) {
  for (int lane = 0; lane < kLaneCount; ++lane)
    among.places &=
        (filter.lanes >> lane & 1) != 0 ? ~0U : ~among.side->in_lane[lane];
  if (TestsOnlyLanes(filter)) return among.places;
  for (const Unit& unit : among) {
    if (!Matches(unit, filter)) among.places &= ~unit.place;
  }
  return among.places;
}

inline Places KeepWeakest(Targets among) {
  // The key is the missing HP, then ~place, so the first in line wins a tie.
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
  const RankedBits ranked(places);
  return ranked.Nth(dice.Pick(ranked.count()));
}

// Returns the first in line of the units with the highest `score`.
inline Places KeepBest(Targets among, auto score) {
  const Unit* best = nullptr;
  for (const Unit& unit : among) {
    if (best == nullptr || score(unit) > score(*best)) best = &unit;
  }
  return best != nullptr ? best->place : 0;
}

// Applies a selector that chooses by position, by HP or by attack.
[[gnu::noinline]] inline Places NarrowFurther(Targets among, Who who,
                                              const Unit& owner) {
  if (who == Who::kLowestHpEnemy)
    return KeepBest(among, [](const Unit& unit) { return -unit.hp; });
  if (who == Who::kHighestAttackEnemy)
    return KeepBest(among, [](const Unit& unit) { return unit.attack; });
  return among.places &
         PlacesNear(owner, who, among.side->standing, among.side->in_lane);
}

// Applies the selector to `among`. `subject` is the owner, or `other`.
[[gnu::noinline]] inline Places Narrow(Targets among, const Selector& selector,
                                       const Unit& subject) {
  if (selector.filtered())
    among.places = KeepMatching(among, selector.filter());
  switch (selector.who()) {
    case Who::kSelf:
    case Who::kOther:
      return among.places & subject.place;
    case Who::kFirstEnemy:
      return LowestBit(among.places);
    case Who::kWeakestAlly:
      return KeepWeakest(among);
    case Who::kRandomAlly:
    case Who::kRandomEnemy:
      return KeepRandom(among.places, subject.allies->dice);
    case Who::kNeighbors:
    case Who::kLaneAhead:
    case Who::kLaneBehind:
    case Who::kLowestHpEnemy:
    case Who::kHighestAttackEnemy:
      return NarrowFurther(among, selector.who(), subject);
    case Who::kAllies:
    case Who::kEnemies:
      break;
  }
  return among.places;
}

// Returns the selected units. A banner has no place, so selecting one gives
// nothing. That lets it stand in for `other` where a trigger has none.
[[gnu::always_inline]] inline Targets Select(const Selector& selector,
                                             const Unit& owner,
                                             const Unit& other) {
  const Unit& subject = selector.who() == Who::kOther ? other : owner;
  const Side* side = selector.hostile() ? subject.enemies : subject.allies;
  const Targets all = {side, side->standing};
  return selector.is_whole_side()
             ? all
             : Targets{side, Narrow(all, selector, subject)};
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_TARGETS_H_
