// Runs attack events and swings (docs/rules.md, "Attacks and damage").

#ifndef LANESIM_SIM_ENGINE_ATTACKS_H_
#define LANESIM_SIM_ENGINE_ATTACKS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "sim/engine/abilities.h"
#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/damage.h"
#include "sim/engine/energy.h"
#include "sim/engine/field.h"
#include "sim/engine/limits.h"
#include "sim/engine/percent.h"
#include "sim/engine/recorder.h"
#include "sim/engine/settling.h"
#include "sim/engine/side.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// A swing at the first enemy deals just its attack, reduced by defense, unless
// the attacker has one of kSwingTraits or the target one of kGuardTraits.
inline constexpr uint32_t kSwingTraits =
    kCrits | kMaxHpDamage | kTrueDamage | kLifesteal;
inline constexpr uint32_t kGuardTraits =
    kCapsHits | kShielded | kUndying | kThorns | kHurtPassiveAffectsSwing;

// Returns the first of `among` in the rearmost lane that has any of them.
[[gnu::always_inline]] inline Unit& FirstFromBack(Targets among) {
  for (const Lane lane : {Lane::kBack, Lane::kMid}) {
    if (const Places places = among.places & among.side->StandingIn(lane))
      return among.side->First(places);
  }
  return *among;
}

// Chooses the target of a swing as if no enemy had taunt.
[[gnu::always_inline]] inline Unit& TargetOf(const Unit& attacker) {
  const Side& enemies = *attacker.enemies;
  if (attacker.Has(kBackFirst)) [[unlikely]]
    return FirstFromBack({&enemies, enemies.standing});
  return *enemies.first;
}

// Chooses the target of a swing in a tactical battle.
Unit& TargetUnderTaunt(TacticalField auto& field, const Unit& attacker) {
  Unit& usual = TargetOf(attacker);
  Targets taunting = {attacker.enemies, 0};
  for (const size_t bit : Bits(field.taunting)) {
    const Unit& unit = field.UnitAt(bit);
    if (unit.allies == attacker.enemies && unit.standing())
      taunting.places |= unit.place;
  }
  if (taunting.places == 0 || (taunting.places & usual.place) != 0)
    return usual;
  Record(field, {Did::kTaunted, attacker.id});
  return attacker.Has(kBackFirst) ? FirstFromBack(taunting) : *taunting;
}

// Rolls whether `unit` dodges a blow of `raw` damage, in a tactical battle.
bool Dodges(AnyField auto& field, const Unit& attacker, Unit& unit,
            int64_t raw) {
  if (raw <= 0 || !unit.allies->dice.Roll(RateOf(unit.tactics.totals.dodge_pct),
                                          unit.tactics.dodge_counter))
    return false;
  Record(field, {Did::kDodge, attacker.id, unit.id, raw});
  return true;
}

// Deals the thorns damage of one enemy that lost `lost` HP (step 6 of a swing).
[[gnu::always_inline]] inline void DealThorns(AnyField auto& field,
                                              Unit& attacker, Unit& enemy,
                                              int64_t lost) {
  if (!attacker.standing()) return;
  enemy.damage_dealt += Deal(field, enemy, attacker,
                             Percent(enemy.details->rates.thorns_pct, lost),
                             /*ignores_defense=*/true);
}

[[gnu::always_inline]] inline bool Crits(Unit& attacker) {
  if (attacker.swings < attacker.details->rates.opening_crits) return true;
  const uint32_t pct = attacker.details->rates.crit_pct;
  // The unit has no crits left until its modifiers change.
  if (pct == 0) attacker.traits &= ~kCrits;
  return attacker.allies->dice.Roll(pct, attacker.crit_counter);
}

// Credits the attacker and applies its lifesteal (step 5 of a swing). `lost` is
// the HP that all the enemies lost together.
template <uint32_t kPossible>
[[gnu::always_inline]] inline void CreditSwing(AnyField auto& field,
                                               Unit& attacker, int64_t lost) {
  attacker.damage_dealt += lost;
  if (attacker.Has(kPossible & kLifesteal)) {
    Heal(field, attacker, attacker,
         Percent(attacker.details->rates.lifesteal_pct, lost));
  }
}

// Runs steps 3 to 6 of a swing that may reach more than its target. The target
// takes `to_target` before any pierce. Returns false if the target dodged.
template <uint32_t kPossible, bool kTactical>
[[gnu::always_inline]] inline bool Spread(AnyField auto& field, Unit& attacker,
                                          const Unit& target, int64_t power,
                                          int64_t to_target) {
  const SwingRates& rates = attacker.details->rates;
  const Side& enemies = *attacker.enemies;
  const int64_t to_others = Percent(rates.others_pct, power);
  Places reached = to_others > 0 ? enemies.standing : target.place;

  // This array holds, by place, what each enemy takes beyond `to_others`.
  std::array<int64_t, kMaxFielded>& more = field.swing_amounts;
  more[LowestIndex(target.place)] = to_target - to_others;
  if (const Places back = enemies.StandingIn(Lane::kBack);
      attacker.Has(kPierces) && back != 0) {
    more[LowestIndex(back)] += Percent(rates.pierce_pct, power);
    reached |= LowestBit(back);
  }
  if constexpr (kTactical) {
    const int64_t cleaved =
        Percent(RateOf(attacker.tactics.totals.cleave_pct), power);
    const Places lane =
        cleaved > 0 ? enemies.StandingIn(target.lane) & ~target.place : 0;
    for (const size_t index : Bits(lane)) more[index] += cleaved;
    reached |= lane;
  }

  std::array<int64_t, kMaxFielded> lost;
  int64_t total_lost = 0;
  uint32_t traits_met = 0;
  const bool true_damage = attacker.Has(kPossible & kTrueDamage);
  for (const size_t index : Bits(reached)) {
    Unit& enemy = *enemies.line[index];
    const int64_t raw = to_others + std::exchange(more[index], 0);
    if (kTactical && Dodges(field, attacker, enemy, raw)) {
      reached &= ~enemy.place;
      continue;
    }
    total_lost += lost[index] = Deal(field, attacker, enemy, raw, true_damage);
    traits_met |= enemy.traits;
  }
  field.work -= 2;
  CreditSwing<kAllTraits>(field, attacker, total_lost);
  const bool landed = !kTactical || (reached & target.place) != 0;
  if ((traits_met & kThorns) == 0) return landed;
  for (const size_t index : Bits(reached)) {
    if (Unit& enemy = *enemies.line[index]; enemy.Has(kThorns))
      DealThorns(field, attacker, enemy, lost[index]);
  }
  return landed;
}

// Swings at `target`, which step 1 chose. Only the traits in `kPossible` are
// tested, so the caller must know that no other trait applies. Returns false if
// the target dodged.
template <uint32_t kPossible, bool kTactical = false>
[[gnu::always_inline]] inline bool Swing(AnyField auto& field, Unit& attacker,
                                         Unit& target) {
  const bool crit = attacker.Has(kPossible & kCrits) && Crits(attacker);
  const int64_t power = crit ? 2 * attacker.attack : attacker.attack;
  ++attacker.swings;
  Record(field, {.kind = Did::kSwing,
                 .source = attacker.id,
                 .target = target.id,
                 .amount = power,
                 .crit = crit});

  int64_t to_target = power;
  if (attacker.Has(kPossible & kMaxHpDamage)) [[unlikely]] {
    to_target +=
        Percent(attacker.details->rates.max_hp_damage_pct, target.max_hp);
  }
  if constexpr ((kPossible & kSpreads) != 0) {
    return Spread<kPossible, kTactical>(field, attacker, target, power,
                                        to_target);
  } else {
    const int64_t lost = Deal<kPossible>(field, attacker, target, to_target,
                                         attacker.Has(kPossible & kTrueDamage));
    CreditSwing<kPossible>(field, attacker, lost);
    if (target.Has(kPossible & kThorns)) [[unlikely]]
      DealThorns(field, attacker, target, lost);
    return true;
  }
}

// Makes a swing that may involve any trait, and returns its target.
[[gnu::noinline]] Unit& AnySwing(AnyField auto& field, Unit& attacker) {
  Unit& target = TargetOf(attacker);
  Swing<kAllTraits>(field, attacker, target);
  return target;
}

// Makes a swing in a tactical battle. An attack event's `first` swing is
// followed by the event's step 2.
[[gnu::noinline]] void SwingTactically(AnyField auto& field, Unit& attacker,
                                       bool first) {
  if constexpr (TacticalField<decltype(field)>) {
    Unit& target = TargetUnderTaunt(field, attacker);
    const bool landed =
        Swing<kAllTraits, /*kTactical=*/true>(field, attacker, target);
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
