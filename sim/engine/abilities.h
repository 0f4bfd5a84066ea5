// Fires abilities for events and for settling (docs/rules.md, "Abilities").
// Reactions are fired by reactions.h.

#ifndef LANESIM_SIM_ENGINE_ABILITIES_H_
#define LANESIM_SIM_ENGINE_ABILITIES_H_

#include <span>

#include "sim/engine/actions.h"
#include "sim/engine/content.h"
#include "sim/engine/field.h"
#include "sim/engine/reactions.h"
#include "sim/engine/side.h"
#include "sim/engine/unit.h"
#include "sim/engine/uses.h"

namespace lanesim::engine {

// Fires each of `abilities` in turn.
[[gnu::noinline]] void FireEach(AnyField auto& field,
                                std::span<HeldAbility> abilities, Unit& owner,
                                Unit& other) {
  for (HeldAbility& held : abilities) {
    if (held.ability->elaborate || owner.Has(TraitOf(Trigger::kStatusApplied)))
        [[unlikely]] {
      FireElaborately(field, held, owner, other);
      continue;
    }
    if (!TryToUse(field, held, owner, other)) continue;
    for (const Effect& effect : held.ability->effects)
      RunEffect(field, effect, owner, other);
    MayPauseInLongEvent(field);
  }
}

// Fires an ability whose `lone_effect` is set, which is the usual case. It
// needs none of FireEach's loops.
[[gnu::always_inline]] inline void FireLone(AnyField auto& field,
                                            HeldAbility& held, Unit& owner,
                                            Unit& other) {
  if (!TryToUse(field, held, owner, other)) return;
  if (held.uses_left == 0) owner.traits &= ~TraitOf(held.ability->on);
  RunEffect(field, *held.lone_effect, owner, other);
}

// Fires one ability whose trigger has no `other`. A banner stands in for it.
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
