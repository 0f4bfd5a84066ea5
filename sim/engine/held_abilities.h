// Lists the triggered abilities that a deck holds after set-up, for code that
// explains a deck.

#ifndef LANESIM_SIM_ENGINE_HELD_ABILITIES_H_
#define LANESIM_SIM_ENGINE_HELD_ABILITIES_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/engine/content.h"
#include "sim/engine/lineup.h"
#include "sim/engine/modifiers.h"

namespace lanesim::engine {

// One copy of an ability of a catalog entry.
struct AbilityCopy {
  // This is 0 for the banner, and otherwise 1 more than a unit's number.
  size_t owner = 0;
  const Ability* ability = nullptr;
  // The copy is past the ability's `max_copies`, so it never fires.
  bool surplus = false;
};

// Returns the copies in owner order. Orders and recharges are left out.
std::vector<AbilityCopy> HeldAbilitiesOf(const Lineup& lineup);

// Returns what a cast of the ability costs an owner with these totals.
int64_t PriceWith(const TacticalModifiers& totals, const Ability& ability);

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_HELD_ABILITIES_H_
