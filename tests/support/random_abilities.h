// Makes random valid abilities and their parts, in a given CatalogStyle.

#ifndef LANESIM_TESTS_SUPPORT_RANDOM_ABILITIES_H_
#define LANESIM_TESTS_SUPPORT_RANDOM_ABILITIES_H_

#include <cstdint>

#include "lanesim/v1/catalog.pb.h"
#include "tests/support/catalog_style.h"

namespace lanesim::support {

enum class Holder : uint8_t { kUnit, kBanner, kOrder };

google::protobuf::RepeatedPtrField<v1::Ability> RandomAbilities(
    CatalogStyle& style, Holder holder);

v1::Modifiers RandomModifiers(CatalogStyle& style);

// Makes the `needs` of an order.
v1::Selector RandomNeeds(CatalogStyle& style);

}  // namespace lanesim::support

#endif  // LANESIM_TESTS_SUPPORT_RANDOM_ABILITIES_H_
