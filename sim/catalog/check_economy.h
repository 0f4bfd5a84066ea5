// Checks the parts of a catalog that runs and accounts use. Check calls these.

#ifndef LANESIM_SIM_CATALOG_CHECK_ECONOMY_H_
#define LANESIM_SIM_CATALOG_CHECK_ECONOMY_H_

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/faults.h"
#include "sim/catalog/ids.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {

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

#endif  // LANESIM_SIM_CATALOG_CHECK_ECONOMY_H_
