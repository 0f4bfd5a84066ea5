// A unit's stats, kept in step with its modifiers (docs/rules.md, "Stats").
// Set-up and the battle share these functions.

#ifndef LANESIM_SIM_ENGINE_STATS_H_
#define LANESIM_SIM_ENGINE_STATS_H_

#include <algorithm>
#include <cstdint>

#include "sim/engine/limits.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

inline constexpr int64_t kMaxHp = 1'000'000'000;
inline constexpr int64_t kMaxAttack = 100'000'000;

// `pct`% of `amount`, rounded down. Neither is negative, and saying so with
// unsigned types makes the division cheaper.
constexpr int64_t Percent(int64_t pct, int64_t amount) {
  return static_cast<int64_t>(static_cast<uint64_t>(pct * amount) / 100);
}

constexpr int64_t Scaled(int64_t base, int64_t flat, int32_t pct) {
  return Percent(100 + std::max(pct, -90), std::max<int64_t>(base + flat, 0));
}

// The value of a total such as `thorns_pct`, which runs from 0 to 1,000.
constexpr int64_t Capped(int32_t total) { return std::clamp(total, 0, 1000); }

// Adds to the totals alone. The stats are stale until they are refreshed.
inline void AddTotals(StatModifiers& to, const StatModifiers& add, int times) {
  to.hp += add.hp * times;
  to.attack += add.attack * times;
  to.interval_ms += add.interval_ms * times;
  to.hp_pct += add.hp_pct * times;
  to.attack_pct += add.attack_pct * times;
  to.interval_pct += add.interval_pct * times;
  to.defense += add.defense * times;
}

inline void AddTotals(TraitModifiers& to, const TraitModifiers& add,
                      int times) {
  to.cooldown_pct += add.cooldown_pct * times;
  to.lifesteal_pct += add.lifesteal_pct * times;
  to.thorns_pct += add.thorns_pct * times;
  to.splash_pct += add.splash_pct * times;
  to.pierce_pct += add.pierce_pct * times;
  to.max_hp_damage_pct += add.max_hp_damage_pct * times;
  to.opening_crits += add.opening_crits * times;
  to.crit_pct += add.crit_pct * times;
  to.extra_attack_pct += add.extra_attack_pct * times;
  to.revive_pct += add.revive_pct * times;
  to.area += add.area * times;
  to.true_damage += add.true_damage * times;
  to.back_first += add.back_first * times;
  to.undying += add.undying * times;
}

inline void RefreshTraits(Unit& unit) {
  const TraitModifiers& totals = unit.trait_totals;
  const auto when = [](int32_t total, Trait trait) -> uint32_t {
    return total > 0 ? uint32_t{trait} : 0;
  };
  unit.traits =
      (unit.traits & (kUndying - 1)) | when(totals.undying, kUndying) |
      when(totals.thorns_pct, kThorns) | when(totals.revive_pct, kRevives) |
      when(totals.back_first, kBackFirst) | when(totals.crit_pct, kCrits) |
      when(totals.opening_crits, kCrits) |
      when(totals.max_hp_damage_pct, kMaxHpDamage) |
      when(totals.area, kSpreads) | when(totals.splash_pct, kSpreads) |
      when(totals.pierce_pct, kSpreads) |
      when(totals.true_damage, kTrueDamage) |
      when(totals.lifesteal_pct, kLifesteal) |
      when(totals.extra_attack_pct, kExtraAttacks);
}

inline int32_t MaxHpOf(const Unit& unit) {
  const StatModifiers& totals = unit.stat_totals;
  return static_cast<int32_t>(std::clamp<int64_t>(
      Scaled(unit.base.hp, totals.hp, totals.hp_pct), 1, kMaxHp));
}

// Every stat but max HP, which has consequences of its own.
inline void RefreshCombatStats(Unit& unit, int32_t min_interval_ms) {
  const StatModifiers& totals = unit.stat_totals;
  unit.attack = static_cast<int32_t>(std::min(
      Scaled(unit.base.attack, totals.attack, totals.attack_pct), kMaxAttack));
  unit.interval_ms = static_cast<int32_t>(std::clamp<int64_t>(
      Scaled(unit.base.interval_ms, totals.interval_ms, totals.interval_pct),
      min_interval_ms, kMaxTimeMs));
  unit.damage_taken_pct = 100 - std::clamp(totals.defense, -100, 90);
}

// Adds modifiers that leave max HP alone.
inline void AddCombatModifiers(Unit& unit, const Modifiers& modifiers,
                               int times, int32_t min_interval_ms) {
  AddTotals(unit.stat_totals, modifiers.stats(), times);
  RefreshCombatStats(unit, min_interval_ms);
  if (modifiers.has_traits()) [[unlikely]] {
    AddTotals(unit.trait_totals, modifiers.traits(), times);
    RefreshTraits(unit);
  }
}

// Switches the unit's hurt passives on and off to suit its HP, and sets the
// alarm for the next threshold below.
inline void ReviewThresholds(Unit& unit, int32_t min_interval_ms) {
  int32_t alarm_pct = unit.low_hp_pct;
  if (unit.Has(kHasHurtPassives)) {
    const HurtPassive*& next = unit.next_hurt_passive;
    for (; unit.HpAtMost(next->hp_pct); ++next) {
      AddCombatModifiers(unit, *next->modifiers, 1, min_interval_ms);
    }
    for (; !unit.HpAtMost(next[-1].hp_pct); --next) {
      AddCombatModifiers(unit, *next[-1].modifiers, -1, min_interval_ms);
    }
    alarm_pct = std::max(alarm_pct, next->hp_pct);
  }
  unit.alarm_hp = static_cast<int32_t>(Percent(alarm_pct, unit.max_hp));
}

// A new max HP never lowers the share of it that the unit has, so it cannot
// bring a low_hp ability into play.
inline void RefreshMaxHp(Unit& unit, int32_t min_interval_ms) {
  const int32_t max_hp = MaxHpOf(unit);
  if (unit.standing()) {
    unit.hp = std::min(unit.hp + std::max(max_hp - unit.max_hp, 0), max_hp);
  }
  unit.max_hp = max_hp;
  ReviewThresholds(unit, min_interval_ms);
}

// Adds `times` the modifiers during a battle. Negative `times` takes them away.
inline void AddModifiers(Unit& unit, const Modifiers& modifiers, int times,
                         int32_t min_interval_ms) {
  AddCombatModifiers(unit, modifiers, times, min_interval_ms);
  if ((modifiers.stats().hp | modifiers.stats().hp_pct) != 0) {
    RefreshMaxHp(unit, min_interval_ms);
  }
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_STATS_H_
