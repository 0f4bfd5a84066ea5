// The part of Check (check.h) that is about abilities and modifiers.

#ifndef LANESIM_SIM_CATALOG_CHECK_ABILITY_H_
#define LANESIM_SIM_CATALOG_CHECK_ABILITY_H_

#include <cstdint>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/actions.h"
#include "sim/catalog/faults.h"
#include "sim/catalog/ids.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {

// Limits that abilities share with statuses' ticks.
inline constexpr int32_t kMinEveryMs = 100;
inline constexpr int32_t kMaxDamagePct = 10'000;

enum class AbilityOwner : uint8_t { kUnit, kBanner, kOrder };

// `at` is the node of `ability`. Its id is for the caller to check.
void CheckAbility(const v1::Ability& ability, const Node& at,
                  AbilityOwner owner, const Ids& ids, Faults& faults);

// `at` is the node of an order's `needs`.
void CheckNeeds(const v1::Selector& needs, const Node& at, const Ids& ids,
                Faults& faults);

// `at` is the node of a v1::Modifiers.
void CheckModifiers(const Node& at, Faults& faults);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_CHECK_ABILITY_H_
