// Runs an attack event (docs/rules.md, "The attack event").

#ifndef LANESIM_SIM_ENGINE_ATTACKS_H_
#define LANESIM_SIM_ENGINE_ATTACKS_H_

#include <cstdint>

#include "sim/engine/abilities.h"
#include "sim/engine/content.h"
#include "sim/engine/energy.h"
#include "sim/engine/field.h"
#include "sim/engine/recorder.h"
#include "sim/engine/settling.h"
#include "sim/engine/swings.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// A swing at the first enemy deals just its attack, reduced by defense, unless
// the attacker has one of kSwingTraits or the target one of kGuardTraits.
inline constexpr uint32_t kSwingTraits =
    kCrits | kMaxHpDamage | kTrueDamage | kLifesteal;
inline constexpr uint32_t kGuardTraits =
    kCapsHits | kShielded | kUndying | kThorns | kHurtPassiveAffectsSwing;

// Makes a swing in a tactical battle. An attack event's `first` swing is
// followed by the event's step 2.
[[gnu::noinline]] void SwingTactically(AnyField auto& field, Unit& attacker,
                                       bool first) {
  if constexpr (TacticalField<decltype(field)>) {
    Unit& target = TargetUnderTaunt(field, attacker);
    // A swing that reaches only its target, and cannot be dodged, needs none of
    // the tactical steps.
    const bool one_sure_blow = !attacker.Has(kSpreads) &&
                               attacker.tactics.totals.cleave_pct <= 0 &&
                               target.tactics.totals.dodge_pct <= 0;
    const bool landed =
        one_sure_blow
            ? Swing<~kSpreads>(field, attacker, target)
            : Swing<kAllTraits, /*kTactical=*/true>(field, attacker, target);
    if (!first) return;
    if (attacker.standing()) {
      ChangeEnergy(field, Did::kEnergyFromAttack, attacker, attacker,
                   attacker.tactics.totals.energy_per_attack);
    }
    Raise(field, Trigger::kAttack, attacker, target);
    if (!landed || !target.standing()) return;
    ChangeEnergy(field, Did::kEnergyFromHit, target, target,
                 target.tactics.totals.energy_per_hit);
    Raise(field, Trigger::kHit, target, attacker);
  }
}

// Runs steps 1 and 2 of an attack event in a battle that is not tactical.
// Returns false if it knows that the event has nothing left to do.
[[gnu::always_inline]] inline bool SwingAndReact(AnyField auto& field,
                                                 Unit& attacker) {
  Unit* target = attacker.enemies->first;
  if (!attacker.Has(kSwingTraits | kSpreads | kBackFirst | kExtraAttacks) &&
      !target->Has(kGuardTraits | TraitOf(Trigger::kHit)) && !IsFifo(field)) {
    Swing<0>(field, attacker, *target);
    // Most events end here.
    if (!attacker.Has(TraitOf(Trigger::kAttack)) && IsSettled(field))
      return false;
  } else if (!attacker.Has(kSpreads)) {
    target = &TargetOf(attacker);
    Swing<~kSpreads>(field, attacker, *target);
  } else if (!attacker.Has(kTrueDamage)) {
    target = &TargetOf(attacker);
    Swing<~kTrueDamage>(field, attacker, *target);
  } else {
    target = &AnySwing(field, attacker);
  }
  Raise(field, Trigger::kAttack, attacker, *target);
  Raise(field, Trigger::kHit, *target, attacker);
  return true;
}

// Rolls for an extra swing, and makes it (step 4 of an attack event).
[[gnu::always_inline]] inline void TryExtraAttack(AnyField auto& field,
                                                  Unit& attacker) {
  if (attacker.standing() && attacker.enemies->standing != 0 &&
      attacker.allies->dice.Roll(attacker.details->rates.extra_attack_pct,
                                 attacker.extra_attack_counter)) {
    Record(field, {Did::kExtraAttack, attacker.id});
    if (IsTactical(field)) {
      SwingTactically(field, attacker, /*first=*/false);
    } else {
      AnySwing(field, attacker);
    }
    Settle(field);
  }
}

// Runs an attack event. `due` is the attacker's timer, the queue's earliest.
[[gnu::always_inline]] inline void RunAttack(AnyField auto& field,
                                             Unit& attacker, Timer due) {
  // The rules reset the timer after the event. Resetting it first lets the
  // processor search for the next event meanwhile. A freeze or a death during
  // the event still gives the right timer, and a new wait is handled below.
  const Wait wait = attacker.attack_wait;
  attacker.attack_timer = due.owned_moment() + wait;
  field.queue.Replace(due.owner(),
                      Earlier(attacker.attack_timer, attacker.other_timers));

  if (IsTactical(field)) [[unlikely]] {
    SwingTactically(field, attacker, /*first=*/true);
  } else if (!SwingAndReact(field, attacker)) {
    return;
  }
  Settle(field);
  if (attacker.Has(kExtraAttacks)) [[unlikely]]
    TryExtraAttack(field, attacker);

  if ((attacker.attack_wait != wait || IsFifo(field)) && attacker.standing())
      [[unlikely]] {
    const Timer from = attacker.attack_timer.owned_moment().Later(-wait.ms());
    SetAttackTimer(field, attacker, from + attacker.attack_wait);
  }
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_ATTACKS_H_
