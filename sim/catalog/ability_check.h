// Declares what the checks of an ability, of its effects and of its selectors
// share. Other code calls CheckAbility (check_parts.h).

#ifndef LANESIM_SIM_CATALOG_ABILITY_CHECK_H_
#define LANESIM_SIM_CATALOG_ABILITY_CHECK_H_

#include <cstdint>
#include <string>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/check_parts.h"
#include "sim/catalog/faults.h"
#include "sim/catalog/ids.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {

inline constexpr char kNeedsLane[] =
    "must be LANE_FRONT, LANE_MID or LANE_BACK";

// The moment at which a filter is read decides which fields it may use.
enum class ReadAt : uint8_t { kSetUp, kAuraReview, kBattle, kOrder };

// The ability that is being checked, and where its faults go.
struct AbilityCheck {
  // Returns when the ability's selectors are read.
  ReadAt SelectsAt() const;
  // Refuses a field that only a unit's ability may have. `consequence` follows
  // "an artifact belongs to no unit, so it", as "has no stars" does.
  void RefuseWithoutUnit(const Node& at, const char* field,
                         const std::string& consequence) const;

  const v1::Ability& ability;
  AbilityOwner owner;
  const Ids& ids;
  Faults& faults;
};

inline bool IsOrderTrigger(v1::Trigger on) {
  return on >= v1::TRIGGER_ORDER_GIVEN && on <= v1::TRIGGER_ORDER_DONE;
}

// Checks the v1::Filter at `at`.
void CheckFilter(const Node& at, ReadAt read_at, const Ids& ids,
                 Faults& faults);

// Checks the `to` that the passive or the effect at `at` must have.
void CheckSelector(const AbilityCheck& check, const Node& at, bool has_to);

// Checks one of the ability's effects, whose node is `at`.
void CheckEffect(const AbilityCheck& check, const v1::Effect& effect,
                 const Node& at);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_ABILITY_CHECK_H_
