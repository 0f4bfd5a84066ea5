// Changes a unit's stats during a battle (docs/rules.md, "Stats").

#ifndef LANESIM_SIM_ENGINE_STATS_H_
#define LANESIM_SIM_ENGINE_STATS_H_

#include <algorithm>
#include <cstdint>

#include "sim/engine/field.h"
#include "sim/engine/formulas.h"
#include "sim/engine/inputs.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/owner.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

[[gnu::noinline]] inline void ChangeTraits(Field& field, Unit& unit,
                                           const TraitModifiers& add,
                                           int times) {
  UnitDetails& details = field.MutableDetails(unit);
  AddToTraits(details, add, times);
  RefreshTraits(unit, details);
}

[[gnu::noinline]] inline void ChangeTactics(GeneralField& field, Unit& unit,
                                            const TacticalModifiers& add,
                                            int times) {
  unit.tactics.totals.Add(add, times);
  field.taunting &= ~UnitBit(unit.id);
  if (unit.tactics.totals.taunt > 0) field.taunting |= UnitBit(unit.id);
  field.may_cast |= UnitBit(unit.id);
}

// Adds every modifier but those of max HP.
[[gnu::always_inline]] inline void ChangeCombatStats(AnyField auto& field,
                                                     Unit& unit,
                                                     const Modifiers& modifiers,
                                                     int times) {
  if (modifiers.Affects(Modifiers::kAttack)) {
    AddToAttack(unit, modifiers.stats(), times);
    RefreshAttack(unit);
  }
  if (modifiers.Affects(Modifiers::kInterval)) {
    AddToInterval(unit, modifiers.stats(), times);
    RefreshInterval(unit, field.min_interval_ms);
  }
  if (modifiers.Affects(Modifiers::kDefense)) {
    AddToDefense(unit, modifiers.stats(), times);
    RefreshDefense(unit);
  }
  if (modifiers.Affects(Modifiers::kTraits)) [[unlikely]] {
    ChangeTraits(field, unit, modifiers.traits(), times);
  }
  if constexpr (TacticalField<decltype(field)>) {
    if (modifiers.Affects(Modifiers::kTactics)) [[unlikely]]
      ChangeTactics(field, unit, modifiers.tactics(), times);
  }
}

// Switches a hurt passive on, or off if `times` is -1.
[[gnu::always_inline]] inline void SwitchPassive(AnyField auto& field,
                                                 Unit& unit,
                                                 const HurtPassive& hurt,
                                                 int times) {
  ChangeCombatStats(field, unit, hurt.passive->modifiers, times);
  // A summon's passives are all its own.
  const OwnerId role = unit.allies->role;
  const OwnerId holder =
      hurt.holder == kNone ? role : UnitId(role, hurt.holder);
  const OwnerId giver = unit.details->credited_owner ? unit.id : holder;
  Record(field, {.kind = Did::kStats,
                 .source = giver,
                 .target = unit.id,
                 .passive = hurt.passive});
}

// Switches the unit's hurt passives on and off to suit its HP.
[[gnu::noinline]] void ReviewHurtPassives(AnyField auto& field, Unit& unit) {
  const HurtPassive* passives = unit.details->hurt_passives;
  while (unit.HpAtMost(passives[unit.hurt_level].hp_pct))
    SwitchPassive(field, unit, passives[unit.hurt_level++], 1);
  while (unit.hurt_level > 0 &&
         !unit.HpAtMost(passives[unit.hurt_level - 1].hp_pct)) {
    SwitchPassive(field, unit, passives[--unit.hurt_level], -1);
  }
  RefreshThreshold(unit);
}

// Brings max HP up to date with its totals, and reports `change`. That never
// lowers the unit's HP as a share of max HP, so it can only switch hurt
// passives off, and triggers no low_hp ability.
[[gnu::always_inline]] inline void RefreshMaxHp(AnyField auto& field,
                                                Unit& unit,
                                                const Happening& change) {
  const int32_t max_hp = MaxHpOf(*unit.details);
  if (unit.standing())
    unit.hp = std::min(unit.hp + std::max(max_hp - unit.max_hp, 0), max_hp);
  unit.max_hp = max_hp;
  RefreshThreshold(unit);
  Record(field, change);
  if (unit.hurt_level > 0) ReviewHurtPassives(field, unit);
}

[[gnu::noinline]] void ChangeMaxHp(AnyField auto& field, Unit& unit,
                                   const StatModifiers& add, int times) {
  AddToMaxHp(field.MutableDetails(unit), add, times);
  RefreshMaxHp(field, unit, {Did::kStats, unit.id, unit.id});
}

// Adds the modifiers `times` times. Negative `times` takes them away.
[[gnu::always_inline]] inline void ChangeStats(AnyField auto& field, Unit& unit,
                                               const Modifiers& modifiers,
                                               int times) {
  if (modifiers.Affects(~Modifiers::kMaxHp))
    ChangeCombatStats(field, unit, modifiers, times);
  if (modifiers.Affects(Modifiers::kMaxHp)) {
    ChangeMaxHp(field, unit, modifiers.stats(), times);
  } else {
    Record(field, {Did::kStats, unit.id, unit.id});
  }
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_STATS_H_
