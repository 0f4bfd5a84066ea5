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

[[gnu::always_inline]] inline Unit& TargetOf(const Unit& attacker) {
  const Side& enemies = *attacker.enemies;
  if (attacker.Has(kBackFirst)) [[unlikely]] {
    for (const Lane lane : {Lane::kBack, Lane::kMid}) {
      if (const Places places = enemies.StandingIn(lane))
        return enemies.First(places);
    }
  }
  return enemies.First(enemies.standing);
}

[[gnu::always_inline]] inline bool Crits(Unit& attacker) {
  const TraitModifiers& totals = attacker.sheet->trait_totals;
  return attacker.swings < Capped(totals.opening_crits) ||
         attacker.allies->dice.Roll(totals.crit_pct, attacker.crit_counter);
}

// Step 5: `lost` is what all the enemies lost together.
[[gnu::always_inline]] inline void Reap(AnyField auto& field, Unit& attacker,
                                        int64_t lost) {
  attacker.damage_dealt += lost;
  if (attacker.Has(kLifesteal)) {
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
[[gnu::noinline]] void Spread(AnyField auto& field, Unit& attacker,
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

// Returns the target. An enemy stands.
[[gnu::always_inline]] inline Unit& Swing(AnyField auto& field,
                                          Unit& attacker) {
  Unit& target = TargetOf(attacker);
  int64_t power = attacker.attack;
  if (attacker.Has(kCrits) && Crits(attacker)) power *= 2;
  ++attacker.swings;
  Record(field, {Happening::Kind::kSwing, attacker.id, target.id});

  int64_t to_target = power;
  if (attacker.Has(kMaxHpDamage)) [[unlikely]] {
    to_target += Percent(Capped(attacker.sheet->trait_totals.max_hp_damage_pct),
                         target.max_hp);
  }
  if (attacker.Has(kArea | kSplash | kPierce)) {
    Spread(field, attacker, target, power, to_target);
    return target;
  }
  const int64_t lost =
      Deal(field, attacker, target, to_target, attacker.Has(kTrueDamage));
  Reap(field, attacker, lost);
  if (target.Has(kThorns)) [[unlikely]]
    Prick(field, attacker, target, lost);
  return target;
}

[[gnu::noinline]] void SwingAgain(AnyField auto& field, Unit& attacker) {
  Swing(field, attacker);
  Settle(field);
}

[[gnu::always_inline]] inline void RunAttack(AnyField auto& field,
                                             Unit& attacker) {
  Unit& target = Swing(field, attacker);
  Raise(field, Trigger::kAttack, attacker, target);
  Raise(field, Trigger::kHit, target, attacker);
  Settle(field);
  if (attacker.Has(kExtraAttacks) && attacker.standing() &&
      attacker.enemies->standing != 0 &&
      attacker.allies->dice.Roll(attacker.sheet->trait_totals.extra_attack_pct,
                                 attacker.extra_attack_counter)) {
    SwingAgain(field, attacker);
  }
  // The timer that ran is due now, or at the end of a hold that this event
  // began.
  if (attacker.standing()) [[likely]] {
    SetAttackTimer(field, attacker,
                   attacker.attack_timer.moment() + attacker.attack_wait);
  }
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_ATTACKS_H_
