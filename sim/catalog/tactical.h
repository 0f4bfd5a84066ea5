// Finds the abilities that need the engine's tactical rules (see
// sim/engine/field.h), so that decks without any can take a faster path.

#ifndef LANESIM_SIM_CATALOG_TACTICAL_H_
#define LANESIM_SIM_CATALOG_TACTICAL_H_

#include <string>

#include "absl/container/flat_hash_set.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/engine/modifiers.h"

namespace lanesim::catalog {

engine::TacticalModifiers TacticsOf(const v1::Modifiers& modifiers);

class TacticalAbilities {
 public:
  // `catalog` must have passed Check.
  explicit TacticalAbilities(const v1::Catalog& catalog);

  // Returns whether the ability needs those rules, for itself or for anything
  // that it applies or summons.
  bool Contains(const v1::Ability& ability) const;

 private:
  // The ids of the statuses that need them, and of the units that do as
  // summons.
  absl::flat_hash_set<std::string> statuses_;
  absl::flat_hash_set<std::string> summons_;
};

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_TACTICAL_H_
