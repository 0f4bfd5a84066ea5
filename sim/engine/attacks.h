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

[[gnu::always_inline]] inline Unit& TargetOf(const Unit& attacker) {
  const Side& enemies = *attacker.enemies;
  if (attacker.Has(kBackFirst)) [[unlikely]] {
    for (const Lane lane : {Lane::kBack, Lane::kMid}) {
      if (const Places places = enemies.StandingIn(lane))
        return enemies.First(places);
    }
  }
  return *enemies.first;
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
// takes `to_target` before any pierce.
template <uint32_t kPossible>
[[gnu::always_inline]] inline void Spread(AnyField auto& field, Unit& attacker,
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

  std::array<int64_t, kMaxFielded> lost;
  int64_t total_lost = 0;
  uint32_t traits_met = 0;
  const bool true_damage = attacker.Has(kPossible & kTrueDamage);
  for (const size_t index : Bits(reached)) {
    Unit& enemy = *enemies.line[index];
    const int64_t raw = to_others + std::exchange(more[index], 0);
    total_lost += lost[index] = Deal(field, attacker, enemy, raw, true_damage);
    traits_met |= enemy.traits;
  }
  field.work -= 2;
  CreditSwing<kAllTraits>(field, attacker, total_lost);
  if ((traits_met & kThorns) == 0) return;
  for (const size_t index : Bits(reached)) {
    if (Unit& enemy = *enemies.line[index]; enemy.Has(kThorns))
      DealThorns(field, attacker, enemy, lost[index]);
  }
}

// Swings at `target`, which step 1 chose. Only the traits in `kPossible` are
// tested, so the caller must know that no other trait applies.
template <uint32_t kPossible>
[[gnu::always_inline]] inline void Swing(AnyField auto& field, Unit& attacker,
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
    Spread<kPossible>(field, attacker, target, power, to_target);
  } else {
    const int64_t lost = Deal<kPossible>(field, attacker, target, to_target,
                                         attacker.Has(kPossible & kTrueDamage));
    CreditSwing<kPossible>(field, attacker, lost);
    if (target.Has(kPossible & kThorns)) [[unlikely]]
      DealThorns(field, attacker, target, lost);
  }
}

// Makes a swing that may involve any trait, and returns its target.
[[gnu::noinline]] Unit& AnySwing(AnyField auto& field, Unit& attacker) {
  Unit& target = TargetOf(attacker);
  Swing<kAllTraits>(field, attacker, target);
  return target;
}

// Rolls for an extra swing, and makes it (step 4 of an attack event).
[[gnu::always_inline]] inline void TryExtraAttack(AnyField auto& field,
                                                  Unit& attacker) {
  if (attacker.standing() && attacker.enemies->standing != 0 &&
      attacker.allies->dice.Roll(attacker.details->rates.extra_attack_pct,
                                 attacker.extra_attack_counter)) {
    Record(field, {Did::kExtraAttack, attacker.id});
    AnySwing(field, attacker);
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

  Unit* target = attacker.enemies->first;
  if (!attacker.Has(kSwingTraits | kSpreads | kBackFirst | kExtraAttacks) &&
      !target->Has(kGuardTraits | TraitOf(Trigger::kHit)) && !IsFifo(field)) {
    Swing<0>(field, attacker, *target);
    // Most events end here, with nothing left for the steps below to do.
    if (!attacker.Has(TraitOf(Trigger::kAttack)) && IsSettled(field)) return;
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
