// Makes one swing: its target, its blows, and what they bring back to the
// attacker (docs/rules.md, "A swing").

#ifndef LANESIM_SIM_ENGINE_SWINGS_H_
#define LANESIM_SIM_ENGINE_SWINGS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/damage.h"
#include "sim/engine/field.h"
#include "sim/engine/limits.h"
#include "sim/engine/percent.h"
#include "sim/engine/recorder.h"
#include "sim/engine/side.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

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

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_SWINGS_H_
