// Attack events and swings (docs/rules.md, "Attacks and damage").

#ifndef LANESIM_SIM_ENGINE_ATTACKS_H_
#define LANESIM_SIM_ENGINE_ATTACKS_H_

#include <array>
#include <cstdint>

#include "sim/engine/abilities.h"
#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/damage.h"
#include "sim/engine/field.h"
#include "sim/engine/limits.h"
#include "sim/engine/recorder.h"
#include "sim/engine/settling.h"
#include "sim/engine/side.h"
#include "sim/engine/stats.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"
#include "sim/engine/waits.h"

namespace lanesim::engine {

inline Unit& TargetOf(const Unit& attacker) {
  const Side& enemies = *attacker.enemies;
  if (attacker.Has(kBackFirst)) [[unlikely]] {
    for (const Lane lane : {Lane::kBack, Lane::kMid}) {
      if (const Places places = enemies.StandingIn(lane)) {
        return enemies.First(places);
      }
    }
  }
  return enemies.First(enemies.standing);
}

inline bool Crits(Unit& attacker) {
  const TraitModifiers& totals = attacker.trait_totals;
  return attacker.swings < Capped(totals.opening_crits) ||
         attacker.allies->dice.Roll(totals.crit_pct, attacker.crit_counter);
}

// Step 5: `lost` is what all the enemies lost together.
[[gnu::always_inline]] inline void Reap(AnyField auto& field, Unit& attacker,
                                        int64_t lost) {
  attacker.damage_dealt += lost;
  if (attacker.Has(kLifesteal)) {
    Heal(field, attacker, attacker,
         Percent(Capped(attacker.trait_totals.lifesteal_pct), lost));
  }
}

// Step 6, for one enemy that lost `lost`.
void Prick(AnyField auto& field, Unit& attacker, Unit& enemy, int32_t lost) {
  if (!attacker.standing()) return;
  DealAndCredit(field, enemy, attacker,
                Percent(Capped(enemy.trait_totals.thorns_pct), lost),
                /*ignores_defense=*/true);
}

// Steps 3 to 6 of a swing that may reach more than its target, which takes
// `to_target` before any pierce.
[[gnu::noinline]] void Spread(AnyField auto& field, Unit& attacker,
                              const Unit& target, int64_t power,
                              int64_t to_target) {
  const TraitModifiers& totals = attacker.trait_totals;
  const Side& enemies = *attacker.enemies;
  const int64_t to_others =
      (totals.area > 0 ? power : 0) + Percent(Capped(totals.splash_pct), power);
  const int64_t pierce = Percent(Capped(totals.pierce_pct), power);
  const Places pierced = LowestBit(enemies.StandingIn(Lane::kBack));
  const Places reached =
      to_others > 0 ? enemies.standing : target.place | pierced;
  const bool true_damage = attacker.Has(kTrueDamage);

  std::array<int32_t, kMaxFielded> lost;
  int64_t total_lost = 0;
  Places thorny = 0;
  for (const int index : Bits(reached)) {
    Unit& enemy = *enemies.line[index];
    const int64_t raw = (&enemy == &target ? to_target : to_others) +
                        (enemy.place == pierced ? pierce : 0);
    lost[index] = Deal(field, attacker, enemy, raw, true_damage);
    total_lost += lost[index];
    thorny |= enemy.Has(kThorns) ? enemy.place : 0;
  }
  field.work -= 2;
  Reap(field, attacker, total_lost);
  for (const int index : Bits(thorny)) {
    Prick(field, attacker, *enemies.line[index], lost[index]);
  }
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
    to_target +=
        Percent(Capped(attacker.trait_totals.max_hp_damage_pct), target.max_hp);
  }
  if (attacker.Has(kSpreads)) {
    Spread(field, attacker, target, power, to_target);
    return target;
  }
  const int32_t lost =
      Deal(field, attacker, target, to_target, attacker.Has(kTrueDamage));
  Reap(field, attacker, lost);
  if (target.Has(kThorns)) [[unlikely]]
    Prick(field, attacker, target, lost);
  return target;
}

[[gnu::noinline]] void TryExtraAttack(AnyField auto& field, Unit& attacker) {
  if (attacker.standing() && attacker.enemies->standing != 0 &&
      attacker.allies->dice.Roll(attacker.trait_totals.extra_attack_pct,
                                 attacker.extra_attack_counter)) {
    Swing(field, attacker);
    Settle(field);
  }
}

[[gnu::always_inline]] inline void RunAttack(AnyField auto& field,
                                             Unit& attacker) {
  Unit& target = Swing(field, attacker);
  Raise(field, Trigger::kAttack, attacker, target);
  Raise(field, Trigger::kHit, target, attacker);
  Settle(field);
  if (attacker.Has(kExtraAttacks)) TryExtraAttack(field, attacker);
  if (attacker.standing()) [[likely]] {
    SetAttackTimer(field, attacker, NextAttack(attacker, field.now_ms));
  }
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_ATTACKS_H_
