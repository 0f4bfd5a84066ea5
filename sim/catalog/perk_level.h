// Scales a perk's abilities to the level at which a deck holds it.

#ifndef LANESIM_SIM_CATALOG_PERK_LEVEL_H_
#define LANESIM_SIM_CATALOG_PERK_LEVEL_H_

#include "lanesim/v1/catalog.pb.h"

namespace lanesim::catalog {

// Returns the abilities with their modifiers, amounts and durations raised by
// the perk's `growth_pct` for each level above 1. Each number is rounded
// towards 0, and stays within an int32. It is thread-safe.
google::protobuf::RepeatedPtrField<v1::Ability> AbilitiesAtLevel(
    const v1::Perk& perk, int level);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_PERK_LEVEL_H_
