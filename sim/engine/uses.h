// Decides whether a triggered ability is used (docs/rules.md, "Abilities").

#ifndef LANESIM_SIM_ENGINE_USES_H_
#define LANESIM_SIM_ENGINE_USES_H_

#include <cstdint>
#include <optional>

#include "sim/engine/content.h"
#include "sim/engine/energy.h"
#include "sim/engine/field.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

[[gnu::always_inline]] inline bool CanUse(const HeldAbility& held,
                                          const Unit& owner) {
  return (owner.standing() || held.ability->on == Trigger::kDeath) &&
         held.uses_left != 0;
}

[[gnu::always_inline]] inline void RecordUse(AnyField auto& field,
                                             const Ability& ability,
                                             const Unit& owner,
                                             const Unit& other) {
  Record(field, {.kind = Did::kAbility,
                 .source = owner.id,
                 .target = other.id,
                 .ability = &ability});
}

// Counts a use and returns true, unless the owner cannot act, has no uses left
// or fails the roll.
[[gnu::always_inline]] inline bool TryToUse(AnyField auto& field,
                                            HeldAbility& held, Unit& owner,
                                            const Unit& other) {
  --field.work;
  if (!CanUse(held, owner) ||
      (held.chance_pct != 100 &&
       !owner.allies->dice.Roll(held.chance_pct, held.counter)))
    return false;
  // kUnlimited is more uses than any battle has room for.
  --held.uses_left;
  RecordUse(field, *held.ability, owner, other);
  return true;
}

// One use of an elaborate ability.
struct Use {
  const Ability& ability;
  Unit& owner;
  Unit& other;
  int32_t energy_spent = 0;
};

// Works like TryToUse, but also heeds a cost and `every_nth`. Only a tactical
// battle has abilities with a cost.
std::optional<Use> TryToUseElaborately(AnyField auto& field, HeldAbility& held,
                                       Unit& owner, Unit& other) {
  const Ability& ability = *held.ability;
  --field.work;
  if (!CanUse(held, owner) ||
      (ability.has_cost() && !CanPay(ability, owner.tactics)) ||
      ++held.occurrences < ability.every_nth)
    return std::nullopt;
  held.occurrences = 0;
  if (!TryToUse(field, held, owner, other)) return std::nullopt;
  Use use = {ability, owner, other};
  if constexpr (TacticalField<decltype(field)>) {
    if (ability.has_cost()) use.energy_spent = Pay(field, ability, owner);
  }
  return use;
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_USES_H_
