// What a perk does at a level. Thread-safe.

#ifndef LANESIM_SIM_CATALOG_PERK_LEVEL_H_
#define LANESIM_SIM_CATALOG_PERK_LEVEL_H_

#include "lanesim/v1/catalog.pb.h"

namespace lanesim::catalog {

// Each number is rounded towards 0, and stays within an int32.
google::protobuf::RepeatedPtrField<v1::Ability> AbilitiesAtLevel(
    const v1::Perk& perk, int level);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_PERK_LEVEL_H_
