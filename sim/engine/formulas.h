// Computes a unit's stats and waits from its modifier totals, for both set-up
// and the battle (docs/rules.md, "Stats" and "Timers").

#ifndef LANESIM_SIM_ENGINE_FORMULAS_H_
#define LANESIM_SIM_ENGINE_FORMULAS_H_

#include <algorithm>
#include <cstdint>

#include "sim/engine/limits.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/percent.h"
#include "sim/engine/timer.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

inline constexpr int64_t kMaxHp = 1'000'000'000;
inline constexpr int64_t kMaxAttack = 100'000'000;

// The AddTo functions change only totals, and the Refresh functions work out
// the stat from them. A negative `times` subtracts.

inline void AddToMaxHp(UnitDetails& details, const StatModifiers& add,
                       int times) {
  details.hp_flat += int64_t{add.hp} * times;
  details.hp_pct += add.hp_pct * times;
}
inline int32_t MaxHpOf(const UnitDetails& details) {
  return static_cast<int32_t>(
      std::clamp<int64_t>(Scaled(details.hp_flat, details.hp_pct), 1, kMaxHp));
}

inline void AddToAttack(UnitImage& unit, const StatModifiers& add, int times) {
  unit.attack_flat += int64_t{add.attack} * times;
  unit.attack_pct += add.attack_pct * times;
}
inline void RefreshAttack(UnitImage& unit) {
  unit.attack = static_cast<int32_t>(
      std::min(Scaled(unit.attack_flat, unit.attack_pct), kMaxAttack));
}

inline void AddToInterval(UnitImage& unit, const StatModifiers& add,
                          int times) {
  unit.interval_flat += int64_t{add.interval_ms} * times;
  unit.interval_pct += add.interval_pct * times;
}
inline void RefreshInterval(UnitImage& unit, int32_t min_interval_ms) {
  unit.attack_wait = Wait::Attack(static_cast<int32_t>(
      std::clamp<int64_t>(Scaled(unit.interval_flat, unit.interval_pct),
                          min_interval_ms, kMaxTimeMs)));
}

inline void AddToDefense(UnitImage& unit, const StatModifiers& add, int times) {
  unit.defense += add.defense * times;
}
inline void RefreshDefense(UnitImage& unit) {
  unit.damage_taken_pct = 100 - std::clamp(unit.defense, -100, 90);
}

inline void AddToTraits(UnitDetails& details, const TraitModifiers& add,
                        int times) {
  TraitModifiers& to = details.trait_totals;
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
  to.skill_repeats += add.skill_repeats * times;
  to.hit_cap_pct += add.hit_cap_pct * times;
}
inline void RefreshTraits(UnitImage& unit, UnitDetails& details) {
  const TraitModifiers& totals = details.trait_totals;
  const SwingRates& rates = details.rates = {
      .others_pct = static_cast<uint16_t>((totals.area > 0 ? 100 : 0) +
                                          RateOf(totals.splash_pct)),
      .pierce_pct = RateOf(totals.pierce_pct),
      .max_hp_damage_pct = RateOf(totals.max_hp_damage_pct),
      .lifesteal_pct = RateOf(totals.lifesteal_pct),
      .thorns_pct = RateOf(totals.thorns_pct),
      .opening_crits = RateOf(totals.opening_crits),
      .crit_pct = RateOf(totals.crit_pct),
      .extra_attack_pct = RateOf(totals.extra_attack_pct)};
  const auto when = [](int32_t total, Trait trait) -> uint32_t {
    return total > 0 ? uint32_t{trait} : 0;
  };
  unit.traits =
      (unit.traits & (kUndying - 1)) | when(totals.undying, kUndying) |
      when(totals.hit_cap_pct, kCapsHits) | when(totals.thorns_pct, kThorns) |
      when(totals.revive_pct, kRevives) | when(totals.back_first, kBackFirst) |
      when(totals.crit_pct, kCrits) | when(totals.opening_crits, kCrits) |
      when(totals.pierce_pct, kPierces) |
      when(rates.others_pct + rates.pierce_pct, kSpreads) |
      when(totals.true_damage, kTrueDamage) |
      when(totals.max_hp_damage_pct, kMaxHpDamage) |
      when(totals.lifesteal_pct, kLifesteal) |
      when(totals.extra_attack_pct, kExtraAttacks);
}

// Sets `threshold_hp` to the next threshold of a low_hp ability or hurt
// passive.
inline void RefreshThreshold(UnitImage& unit) {
  int32_t pct = unit.low_hp_pct;
  if (unit.Has(kHasHurtPassives))
    pct = std::max(pct, unit.details->hurt_passives[unit.hurt_level].hp_pct);
  unit.threshold_hp = static_cast<int32_t>(Percent(pct, unit.max_hp));
}

// Returns the time between uses of the owner's timer ability.
inline int32_t PeriodMs(const UnitDetails& owner, const Ability& ability) {
  int64_t ms = ability.every_ms;
  if (const int32_t pct = owner.trait_totals.cooldown_pct; pct != 0)
    ms = Percent(100 + std::clamp(pct, -90, 1000), ms);
  return static_cast<int32_t>(std::max<int64_t>(ms, 100));
}

// Returns the wait of the owner's timer ability `index`.
inline Wait PeriodOf(const UnitDetails& owner, const HeldAbility& held,
                     uint32_t index) {
  return {PeriodMs(owner, *held.ability), held.phase,
          kFirstAbilitySlot + index};
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_FORMULAS_H_
