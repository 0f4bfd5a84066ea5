// Checks the larger parts of a catalog for Check (check.h): its abilities, and
// what runs and accounts use.

#ifndef LANESIM_SIM_CATALOG_CHECK_PARTS_H_
#define LANESIM_SIM_CATALOG_CHECK_PARTS_H_

#include <cstdint>
#include <string>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/actions.h"
#include "sim/catalog/faults.h"
#include "sim/catalog/ids.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {

// Abilities share these limits with the ticks of statuses.
inline constexpr int32_t kMinEveryMs = 100;
inline constexpr int32_t kMaxDamagePct = 10'000;

// The largest `max_copies` of an ability or an artifact.
inline constexpr int32_t kMaxCopies = 99;

// A unit owns the abilities of its equipment too. The side's banner holds those
// of all the other kinds.
enum class AbilityOwner : uint8_t {
  kUnit,
  kArtifact,
  kSynergy,
  kTerrain,
  kPerk,
  kOrder
};

// Checks everything in `ability` but its id, which is left to the caller. `at`
// is the ability's node.
void CheckAbility(const v1::Ability& ability, const Node& at,
                  AbilityOwner owner, const Ids& ids, Faults& faults);

// Checks an order's `needs`, whose node is `at`.
void CheckNeeds(const v1::Selector& needs, const Node& at, const Ids& ids,
                Faults& faults);

// Checks the range of a number that `user`, such as "TRIGGER_TIMER", cannot do
// without. A 0 is reported as a missing value, so `min` must be above it.
void ExpectNeeded(const Node& at, const char* field, int32_t min, int32_t max,
                  const std::string& user, Faults& faults);

// Checks the range of each field of the v1::Modifiers at `at`.
void CheckModifiers(const Node& at, Faults& faults);

// Refuses the modifiers at `at` that must not change in battle. `holder` names
// what would change them, as in "a status".
void CheckChangeable(const Node& at, const char* holder, Faults& faults);

inline constexpr int kMaxRunDays = 100;
inline constexpr int kPerkTiers = 4;

// Each overload checks an entry's fields, except for its id and its abilities.
void CheckEntry(const v1::Monster& monster, const Node& at, const Ids& ids,
                Faults& faults);
void CheckEntry(const v1::Stage& stage, const Node& at, const Ids& ids,
                Faults& faults);
void CheckEntry(const v1::Quest& quest, const Node& at, const Ids& ids,
                Faults& faults);
void CheckEntry(const v1::Upgrade& upgrade, const Node& at, const Ids& ids,
                Faults& faults);
void CheckEntry(const v1::Perk& perk, const Node& at, const Ids& ids,
                Faults& faults);

// Checks `economy` and `account`, if the catalog has them.
void CheckEconomy(const v1::Catalog& catalog, const Node& root, const Ids& ids,
                  Faults& faults);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_CHECK_PARTS_H_
