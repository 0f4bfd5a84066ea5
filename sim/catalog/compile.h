// Turns a catalog message into the plain data that the engine reads.

#ifndef LANESIM_SIM_CATALOG_COMPILE_H_
#define LANESIM_SIM_CATALOG_COMPILE_H_

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/ids.h"
#include "sim/engine/content.h"

namespace lanesim::catalog {

// `catalog` must have passed Check, and `ids` must be its own. Any thread may
// call this.
engine::Content Compile(const v1::Catalog& catalog, const Ids& ids);

// Returns a perk's abilities with their modifiers, amounts and durations raised
// by the perk's `growth_pct` for each level above 1. Each number is rounded
// towards 0, and stays within an int32. It is thread-safe.
google::protobuf::RepeatedPtrField<v1::Ability> AbilitiesAtLevel(
    const v1::Perk& perk, int level);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_COMPILE_H_
