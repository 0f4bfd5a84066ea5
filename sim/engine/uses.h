// Decides whether a triggered ability is used (docs/rules.md, "Abilities").

#ifndef LANESIM_SIM_ENGINE_USES_H_
#define LANESIM_SIM_ENGINE_USES_H_

#include "sim/engine/content.h"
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

// Works like TryToUse, but first counts the trigger towards `every_nth`.
bool TryToUseNth(AnyField auto& field, HeldAbility& held, Unit& owner,
                 const Unit& other) {
  --field.work;
  if (!CanUse(held, owner) || ++held.occurrences < held.ability->every_nth)
    return false;
  held.occurrences = 0;
  return TryToUse(field, held, owner, other);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_USES_H_
