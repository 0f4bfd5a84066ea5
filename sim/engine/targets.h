// Selecting an effect's targets (docs/rules.md, "Abilities").

#ifndef LANESIM_SIM_ENGINE_TARGETS_H_
#define LANESIM_SIM_ENGINE_TARGETS_H_

#include <bit>
#include <cstdint>

#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/filter.h"
#include "sim/engine/side.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// Standing units of one side.
struct Targets {
  Side* side;
  Places places;
};

inline Places KeepMatching(Targets among, const Filter& filter) {
  for (const int index : Bits(among.places)) {
    const Unit& unit = *among.side->line[index];
    if (!Matches(unit, filter)) among.places &= ~unit.place;
  }
  return among.places;
}

inline Places KeepWeakest(Targets among) {
  Places weakest = 0;
  int32_t most_missing = -1;
  for (const int index : Bits(among.places)) {
    const Unit& unit = *among.side->line[index];
    const int32_t missing = unit.max_hp - unit.hp;
    weakest = missing > most_missing ? unit.place : weakest;
    most_missing = std::max(missing, most_missing);
  }
  return weakest;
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
inline Targets Select(const Selector& selector, const Unit& owner,
                      const Unit& other) {
  const Who who = selector.who;
  const Unit& subject = who == Who::kOther ? other : owner;
  const bool hostile = who == Who::kEnemies || who == Who::kFirstEnemy ||
                       who == Who::kRandomEnemy;
  Side* side = hostile ? subject.enemies : subject.allies;
  Targets targets = {
      side, side->standing & (who <= Who::kOther ? subject.place : ~Places{0})};
  if (selector.filter != Filter()) {
    targets.places = KeepMatching(targets, selector.filter);
  }
  if (who <= Who::kEnemies) return targets;
  if (who == Who::kFirstEnemy) return {side, LowestBit(targets.places)};
  if (who == Who::kWeakestAlly) return {side, KeepWeakest(targets)};
  return {side, KeepRandom(targets.places, owner.allies->dice)};
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_TARGETS_H_
