// Tells how many copies of an entry can make a difference to a battle.

#ifndef LANESIM_SIM_RUN_USEFUL_COPIES_H_
#define LANESIM_SIM_RUN_USEFUL_COPIES_H_

#include <algorithm>
#include <cstdint>

#include "sim/engine/content.h"

namespace lanesim::run {

// Returns the most copies of the entry that add anything to one unit or side,
// or engine::kUnlimited. A further copy would be past the entry's limit, or
// past the limits of all its abilities. Thread-safe.
inline int32_t UsefulCopies(const engine::AbilitySet& entry) {
  int32_t most = 0;
  for (const engine::Passive& passive : entry.passives)
    most = std::max(most, passive.max_copies);
  for (const engine::Ability& ability : entry.abilities)
    most = std::max(most, ability.max_copies);
  return most == 0 ? entry.max_copies : std::min(most, entry.max_copies);
}

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_USEFUL_COPIES_H_
