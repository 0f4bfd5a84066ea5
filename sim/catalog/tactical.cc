#include "sim/catalog/tactical.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "sim/base/fiber/pause.h"
#include "sim/catalog/ability_traits.h"

namespace lanesim::catalog {
namespace {

bool HasTactics(const v1::Modifiers& modifiers) {
  return TacticsOf(modifiers) != engine::TacticalModifiers();
}

}  // namespace

engine::TacticalModifiers TacticsOf(const v1::Modifiers& modifiers) {
  return {.dodge_pct = modifiers.dodge_pct(),
          .taunt = modifiers.taunt(),
          .cleave_pct = modifiers.cleave_pct(),
          .energy_max = modifiers.energy_max(),
          .energy_start = modifiers.energy_start(),
          .energy_per_second = modifiers.energy_per_second(),
          .energy_per_attack = modifiers.energy_per_attack(),
          .energy_per_hit = modifiers.energy_per_hit(),
          .energy_cost = modifiers.energy_cost(),
          .energy_cost_pct = modifiers.energy_cost_pct()};
}

TacticalAbilities::TacticalAbilities(const v1::Catalog& catalog) {
  for (const v1::Status& status : catalog.statuses()) {
    if (HasTactics(status.modifiers())) statuses_.insert(status.id());
  }
  // The search starts from the units that need the rules for themselves, and
  // goes from each to the units that summon it.
  absl::flat_hash_map<std::string, std::vector<const v1::Unit*>> summoners;
  std::vector<const v1::Unit*> found;
  for (const v1::Unit& unit : catalog.units()) {
    fiber::MayPause();
    bool tactical = unit.has_energy();
    for (const v1::Ability& ability : unit.abilities()) {
      // Only those rules count the copies that a summon brings.
      tactical = tactical || Contains(ability) || ability.max_copies() > 0;
      for (const v1::Effect& effect : ability.effects()) {
        if (!effect.unit().empty()) summoners[effect.unit()].push_back(&unit);
      }
    }
    if (tactical) found.push_back(&unit);
  }
  while (!found.empty()) {
    fiber::MayPause();
    const std::string& id = found.back()->id();
    found.pop_back();
    if (!summons_.insert(id).second) continue;
    const std::vector<const v1::Unit*>& next = summoners[id];
    found.insert(found.end(), next.begin(), next.end());
  }
}

bool TacticalAbilities::Contains(const v1::Ability& ability) const {
  return ability.aura() || HasTactics(ability.passive()) || HasCost(ability) ||
         std::ranges::any_of(ability.effects(), [&](const v1::Effect& effect) {
           return summons_.contains(effect.unit()) ||
                  (effect.action() == v1::ACTION_STATUS &&
                   statuses_.contains(effect.status()));
         });
}

}  // namespace lanesim::catalog
