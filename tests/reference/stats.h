// A unit's stats (docs/rules.md, "Stats"), summed afresh at every reading.

#ifndef LANESIM_TESTS_REFERENCE_STATS_H_
#define LANESIM_TESTS_REFERENCE_STATS_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "lanesim/v1/catalog.pb.h"
#include "tests/reference/owner.h"
#include "tests/reference/setting.h"

namespace lanesim::reference {

// Rounds down. The rules never make either argument negative.
inline int64_t PercentOf(int64_t percent, int64_t whole) {
  return whole * percent / 100;
}

inline int64_t ValueOf(const v1::Modifiers& modifiers, Modifier name) {
  using M = v1::Modifiers;
  static constexpr std::array<int32_t (M::*)() const, kModifierCount> kFields =
      {&M::hp,
       &M::hp_pct,
       &M::attack,
       &M::attack_pct,
       &M::interval_ms,
       &M::interval_pct,
       &M::defense,
       &M::cooldown_pct,
       &M::lifesteal_pct,
       &M::thorns_pct,
       &M::splash_pct,
       &M::pierce_pct,
       &M::max_hp_damage_pct,
       &M::opening_crits,
       &M::crit_pct,
       &M::extra_attack_pct,
       &M::revive_pct,
       &M::area,
       &M::true_damage,
       &M::back_first,
       &M::undying,
       &M::skill_repeats,
       &M::hit_cap_pct,
       &M::dodge_pct,
       &M::taunt,
       &M::cleave_pct,
       &M::energy_max,
       &M::energy_start,
       &M::energy_per_second,
       &M::energy_per_attack,
       &M::energy_per_hit,
       &M::energy_cost,
       &M::energy_cost_pct};
  return (modifiers.*kFields[name])();
}

inline int64_t AuraTotal(const Owner& unit, Modifier name) {
  int64_t total = 0;
  for (const ReachingAura& reaching : unit.auras) {
    total += ValueOf(reaching.aura->passive(), name);
  }
  return total;
}

inline int64_t StatusTotal(const Owner& unit, Modifier name) {
  int64_t total = 0;
  for (const auto& [id, carried] : unit.statuses) {
    total += carried.stacks * ValueOf(carried.status->modifiers(), name);
  }
  return total;
}

// Returns the total without the conditional passives.
inline int64_t SteadyTotal(const Owner& unit, Modifier name) {
  return unit.passives[name] + AuraTotal(unit, name) + StatusTotal(unit, name);
}

inline int64_t Scaled(int64_t base, int64_t flat, int64_t percent) {
  return PercentOf(100 + std::max<int64_t>(percent, -90),
                   std::max<int64_t>(base + flat, 0));
}

// This ignores conditional passives, which may not modify `hp` or `hp_pct`.
inline int64_t MaxHp(const Owner& unit) {
  return std::clamp<int64_t>(
      Scaled(unit.base_hp, SteadyTotal(unit, kHp), SteadyTotal(unit, kHpPct)),
      1, 1'000'000'000);
}

inline bool HpAtMost(const Owner& unit, int64_t percent) {
  return unit.hp * 100 <= MaxHp(unit) * percent;
}

inline int64_t Total(const Owner& unit, Modifier name) {
  int64_t total = SteadyTotal(unit, name);
  for (const v1::Ability* ability : unit.conditional_passives) {
    const int64_t value = ValueOf(ability->passive(), name);
    if (value != 0 && HpAtMost(unit, ability->while_hp_at_most_pct())) {
      total += value;
    }
  }
  return total;
}

inline int64_t Attack(const Owner& unit) {
  return std::clamp<int64_t>(
      Scaled(unit.base_attack, Total(unit, kAttack), Total(unit, kAttackPct)),
      0, 100'000'000);
}

inline int64_t Interval(const Setting& setting, const Owner& unit) {
  return std::clamp<int64_t>(
      Scaled(unit.base_interval, Total(unit, kIntervalMs),
             Total(unit, kIntervalPct)),
      setting.min_interval(), 600'000);
}

// Returns any stat that is just its modifier's total, clamped.
inline int64_t Stat(const Owner& unit, Modifier name) {
  const int64_t total = Total(unit, name);
  switch (name) {
    case kDefense:
      return std::clamp<int64_t>(total, -100, 90);
    case kCooldownPct:
      return std::clamp<int64_t>(total, -90, 1'000);
    case kCritPct:
    case kDodgePct:
    case kExtraAttackPct:
    case kRevivePct:
      return std::clamp<int64_t>(total, 0, 100);
    case kSkillRepeats:
      return std::clamp<int64_t>(total, 0, 3);
    case kHitCapPct:
      return std::clamp<int64_t>(total, 0, 99);
    default:
      return std::clamp<int64_t>(total, 0, 1'000);
  }
}

inline bool IsOn(const Owner& unit, Modifier name) {
  return Total(unit, name) > 0;
}

inline bool HasPool(const Owner& unit) { return Stat(unit, kEnergyMax) > 0; }

// Adjusts the unit's HP. Call it after anything that may change its max HP.
inline void FollowMaxHp(Owner& unit, int64_t max_hp_before) {
  if (!Stands(unit)) return;
  const int64_t max_hp = MaxHp(unit);
  if (max_hp > max_hp_before) unit.hp += max_hp - max_hp_before;
  unit.hp = std::min(unit.hp, max_hp);
}

inline bool Matches(const Setting& setting, const Owner& unit,
                    const v1::Filter& filter,
                    v1::Lane order_lane = v1::LANE_UNSPECIFIED) {
  const auto holds = [](const auto& list, const auto& value) {
    return std::find(list.begin(), list.end(), value) != list.end();
  };
  const v1::Unit& kind =
      unit.kind != nullptr ? *unit.kind : v1::Unit::default_instance();
  return (filter.lanes().empty() || holds(filter.lanes(), unit.lane)) &&
         (filter.grade() == v1::GRADE_UNSPECIFIED ||
          filter.grade() == kind.grade()) &&
         (filter.tag().empty() || holds(kind.tags(), filter.tag())) &&
         (!filter.has_interval_at_most_ms() ||
          Interval(setting, unit) <= filter.interval_at_most_ms()) &&
         (filter.status().empty() || unit.statuses.contains(filter.status())) &&
         (!filter.has_hp_at_most_pct() ||
          HpAtMost(unit, filter.hp_at_most_pct())) &&
         (!filter.in_order_lane() || unit.lane == order_lane);
}

}  // namespace lanesim::reference

#endif  // LANESIM_TESTS_REFERENCE_STATS_H_
