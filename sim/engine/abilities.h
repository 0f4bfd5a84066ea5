// Firing abilities (docs/rules.md, "Abilities"). Nothing here fires another
// ability: only events and settling do.

#ifndef LANESIM_SIM_ENGINE_ABILITIES_H_
#define LANESIM_SIM_ENGINE_ABILITIES_H_

#include <cstdint>
#include <span>

#include "sim/engine/actions.h"
#include "sim/engine/content.h"
#include "sim/engine/field.h"
#include "sim/engine/recorder.h"
#include "sim/engine/side.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// Counts a use, unless the owner cannot act, has no uses left or fails the
// roll.
[[gnu::always_inline]] inline bool TryToUse(AnyField auto& field,
                                            HeldAbility& held, Unit& owner,
                                            const Unit& other) {
  --field.work;
  if ((!owner.standing() && held.ability->on != Trigger::kDeath) ||
      held.uses_left == 0 ||
      !owner.allies->dice.Roll(held.chance_pct, held.counter)) {
    return false;
  }
  // kUnlimited is more uses than any battle has room for.
  --held.uses_left;
  Record(field, {.kind = Did::kAbility,
                 .source = owner.id,
                 .target = other.id,
                 .ability = held.ability});
  return true;
}

// Fires each in turn.
[[gnu::noinline]] void FireEach(AnyField auto& field,
                                std::span<HeldAbility> abilities, Unit& owner,
                                Unit& other) {
  for (HeldAbility& held : abilities) {
    if (!TryToUse(field, held, owner, other)) continue;
    for (const Effect& effect : held.ability->effects)
      RunEffect(field, effect, owner, other);
  }
}

// FireEach without its loops, for the usual case.
[[gnu::noinline]] void FireLone(AnyField auto& field, HeldAbility& held,
                                Unit& owner, Unit& other) {
  if (!TryToUse(field, held, owner, other)) return;
  if (held.uses_left == 0) owner.traits &= ~TraitOf(held.ability->on);
  RunEffect(field, *held.lone_effect, owner, other);
}

// Fires one ability whose trigger has no `other`.
[[gnu::always_inline]] inline void Fire(AnyField auto& field, HeldAbility& held,
                                        Unit& owner) {
  Unit& nobody = field.owners[kLeader];
  if (held.lone_effect != nullptr) return FireLone(field, held, owner, nobody);
  FireEach(field, {&held, 1}, owner, nobody);
}

// Fires the owner's abilities with that trigger, if it has any.
[[gnu::always_inline]] inline void Raise(AnyField auto& field, Trigger trigger,
                                         Unit& owner, Unit& other) {
  if (!owner.Has(TraitOf(trigger))) return;
  HeldAbility& first = *AbilitiesOf(owner, trigger).data();
  if (first.lone_effect != nullptr) [[likely]]
    return FireLone(field, first, owner, other);
  FireEach(field, AbilitiesOf(owner, trigger), owner, other);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_ABILITIES_H_
