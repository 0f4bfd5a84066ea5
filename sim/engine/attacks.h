// Attack events and swings (docs/rules.md, "Attacks and damage").

#ifndef LANESIM_SIM_ENGINE_ATTACKS_H_
#define LANESIM_SIM_ENGINE_ATTACKS_H_

#include <algorithm>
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

inline constexpr uint32_t kSpreading = kArea | kSplash | kPierce;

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

[[gnu::always_inline]] inline bool Crits(Unit& attacker) {
  const TraitModifiers& totals = attacker.sheet->trait_totals;
  if (attacker.swings < Capped(totals.opening_crits)) return true;
  // Spent, until its traits change.
  if (totals.crit_pct <= 0) attacker.traits &= ~kCrits;
  return attacker.allies->dice.Roll(totals.crit_pct, attacker.crit_counter);
}

// Step 5: `lost` is what all the enemies lost together.
template <uint32_t kPossible = kAllTraits>
[[gnu::always_inline]] inline void Reap(AnyField auto& field, Unit& attacker,
                                        int64_t lost) {
  attacker.damage_dealt += lost;
  if (attacker.Has(kPossible & kLifesteal)) {
    Heal(field, attacker, attacker,
         Percent(Capped(attacker.sheet->trait_totals.lifesteal_pct), lost));
  }
}

// Step 6, for one enemy that lost `lost`.
[[gnu::noinline]] void Prick(AnyField auto& field, Unit& attacker, Unit& enemy,
                             int64_t lost) {
  if (!attacker.standing()) return;
  enemy.damage_dealt +=
      Deal(field, enemy, attacker,
           Percent(Capped(enemy.sheet->trait_totals.thorns_pct), lost),
           /*ignores_defense=*/true);
}

// Steps 3 to 6 of a swing that may reach more than its target, which takes
// `to_target` before any pierce.
[[gnu::always_inline]] inline void Spread(AnyField auto& field, Unit& attacker,
                                          const Unit& target, int64_t power,
                                          int64_t to_target) {
  const TraitModifiers& totals = attacker.sheet->trait_totals;
  const Side& enemies = *attacker.enemies;
  int64_t to_others = attacker.Has(kArea) ? power : 0;
  if (attacker.Has(kSplash))
    to_others += Percent(Capped(totals.splash_pct), power);
  Places reached = to_others > 0 ? enemies.standing : target.place;

  // By place: what each enemy takes beyond `to_others`, and then what it lost.
  std::array<int64_t, kMaxFielded>& amounts = field.swing_amounts;
  amounts[LowestIndex(target.place)] = to_target - to_others;
  if (const Places back = enemies.StandingIn(Lane::kBack);
      attacker.Has(kPierce) && back != 0) {
    amounts[LowestIndex(back)] += Percent(Capped(totals.pierce_pct), power);
    reached |= LowestBit(back);
  }

  const bool true_damage = attacker.Has(kTrueDamage);
  std::array<int64_t, kMaxFielded> lost;
  int64_t total_lost = 0;
  Places thorny = 0;
  for (const size_t index : Bits(reached)) {
    Unit& enemy = *enemies.line[index];
    const int64_t loss =
        Deal(field, attacker, enemy,
             to_others + std::exchange(amounts[index], 0), true_damage);
    total_lost += loss;
    if (enemy.Has(kThorns)) [[unlikely]] {
      lost[index] = loss;
      thorny |= enemy.place;
    }
  }
  field.work -= 2;
  Reap(field, attacker, total_lost);
  for (const size_t index : Bits(thorny))
    Prick(field, attacker, *enemies.line[index], lost[index]);
}

// A swing at `target`, which step 1 chose. `kPossible` leaves out traits that
// both units are known to lack.
template <uint32_t kPossible>
[[gnu::always_inline]] inline void Swing(AnyField auto& field, Unit& attacker,
                                         Unit& target) {
  int64_t power = attacker.attack;
  const bool crit = attacker.Has(kPossible & kCrits) && Crits(attacker);
  if (crit) power *= 2;
  ++attacker.swings;
  Record(field, {.kind = Did::kSwing,
                 .source = attacker.id,
                 .target = target.id,
                 .amount = power,
                 .crit = crit});

  int64_t to_target = power;
  if (attacker.Has(kPossible & kMaxHpDamage)) [[unlikely]] {
    to_target += Percent(Capped(attacker.sheet->trait_totals.max_hp_damage_pct),
                         target.max_hp);
  }
  if constexpr ((kPossible & kSpreading) != 0) {
    Spread(field, attacker, target, power, to_target);
    return;
  }
  const int64_t lost = Deal<kPossible>(field, attacker, target, to_target,
                                       attacker.Has(kPossible & kTrueDamage));
  Reap<kPossible>(field, attacker, lost);
  if (target.Has(kPossible & kThorns)) [[unlikely]]
    Prick(field, attacker, target, lost);
}

// Returns its target.
template <uint32_t kPossible>
[[gnu::noinline]] Unit& SwingOutOfLine(AnyField auto& field, Unit& attacker) {
  Unit& target = TargetOf(attacker);
  Swing<kPossible>(field, attacker, target);
  return target;
}

// Any swing. One that reaches several enemies has code of its own, which leaves
// the other kind short.
[[gnu::always_inline]] inline Unit& SwingWithTraits(AnyField auto& field,
                                                    Unit& attacker) {
  return attacker.Has(kSpreading)
             ? SwingOutOfLine<kAllTraits>(field, attacker)
             : SwingOutOfLine<~kSpreading>(field, attacker);
}

// Step 5 of an attack event.
[[gnu::noinline]] void TryExtraAttack(AnyField auto& field, Unit& attacker) {
  if (attacker.standing() && attacker.enemies->standing != 0 &&
      attacker.allies->dice.Roll(attacker.sheet->trait_totals.extra_attack_pct,
                                 attacker.extra_attack_counter)) {
    Record(field, {Did::kExtraAttack, attacker.id});
    SwingWithTraits(field, attacker);
    Settle(field);
  }
}

// The traits that can make a swing more than its attacker's attack less
// defense.
inline constexpr uint32_t kAttackerTraits =
    kBackFirst | kCrits | kMaxHpDamage | kSpreading | kTrueDamage | kLifesteal;
inline constexpr uint32_t kTargetTraits =
    kShielded | kUndying | kThorns | kHurtFightsBack;

// `due` is the attacker's timer, which is the earliest.
[[gnu::always_inline]] inline void RunAttack(AnyField auto& field,
                                             Unit& attacker, Timer due) {
  // The rules set the timer again after the event. Setting it before lets the
  // search for the next event overlap this one, and is seldom wrong: a freeze
  // moves it to where the rules would set it, and a death cancels it.
  const Wait wait = attacker.attack_wait;
  attacker.attack_timer = due.owned_moment() + wait;
  field.queue.Replace(due.owner(),
                      Earlier(attacker.attack_timer, attacker.other_timers));

  Unit* target = attacker.enemies->first;
  if (attacker.Has(kAttackerTraits) || target->Has(kTargetTraits)) {
    target = &SwingWithTraits(field, attacker);
  } else {
    Swing<0>(field, attacker, *target);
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
