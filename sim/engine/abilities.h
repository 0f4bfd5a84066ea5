// Firing abilities and running their effects (docs/rules.md, "Abilities").
// Nothing here fires another ability: only events and settling do.

#ifndef LANESIM_SIM_ENGINE_ABILITIES_H_
#define LANESIM_SIM_ENGINE_ABILITIES_H_

#include <algorithm>
#include <bit>
#include <cstdint>

#include "sim/engine/arrival.h"
#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/damage.h"
#include "sim/engine/field.h"
#include "sim/engine/owner.h"
#include "sim/engine/recorder.h"
#include "sim/engine/side.h"
#include "sim/engine/stats.h"
#include "sim/engine/statuses.h"
#include "sim/engine/targets.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

inline void Pull(Unit& unit) {
  unit.lane = Lane::kFront;
  MoveUpLine(*unit.allies, std::countr_zero(unit.place), 0);
}

inline void Mimic(const Field& field, Unit& owner, const Unit& other) {
  if (IsBanner(other.id)) return;
  owner.base = {
      .hp = std::max(owner.base.hp, other.base.hp),
      .attack = std::max(owner.base.attack, other.base.attack),
      .interval_ms = std::min(owner.base.interval_ms, other.base.interval_ms)};
  RefreshCombatStats(owner, field.min_interval_ms);
  RefreshMaxHp(owner, field.min_interval_ms);
}

void RunEffect(AnyField auto& field, const Effect& effect, Unit& owner,
               const Unit& other) {
  const Targets targets = Select(effect.to, owner, other);
  // Acting on a target neither downs nor moves any that comes after it.
  const auto for_each_target = [&](auto act) {
    for (const int index : Bits(targets.places)) {
      --field.work;
      act(*targets.side->line[index]);
    }
  };
  switch (effect.action) {
    case Action::kDamage: {
      const int64_t raw =
          effect.amount + Percent(effect.attack_pct, owner.attack);
      return for_each_target([&](Unit& target) {
        DealAndCredit(field, owner, target, raw, effect.ignores_defense);
      });
    }
    case Action::kHeal:
      return for_each_target(
          [&](Unit& target) { Heal(field, owner, target, effect.amount); });
    case Action::kShield:
      return for_each_target([&](Unit& target) {
        AddShield(field, target, effect.amount, effect.duration_ms);
      });
    case Action::kStatus:
      return for_each_target([&](Unit& target) {
        ApplyStatus(field, owner, target, effect.status);
      });
    case Action::kSummon:
      return SummonUnit(field, owner, effect.summon);
    case Action::kFreeze:
      return for_each_target([&](Unit& target) {
        HoldAttacks(field, target, effect.duration_ms);
      });
    case Action::kStopTime:
      return for_each_target([&](Unit& target) {
        HoldAttacks(field, target, effect.duration_ms);
        HoldSkills(field, target, effect.duration_ms);
      });
    case Action::kPull:
      return for_each_target(Pull);
    case Action::kMimic:
      return Mimic(field, owner, other);
  }
}

// The caller has checked that the owner may act.
void Fire(AnyField auto& field, HeldAbility& held, Unit& owner,
          const Unit& other) {
  const Ability& ability = *held.ability;
  --field.work;
  if (held.uses_left == 0 ||
      !owner.allies->dice.Roll(ability.chance_pct, held.counter)) {
    return;
  }
  // kUnlimited is more uses than any battle has room for.
  --held.uses_left;
  Record(field, {Happening::Kind::kAbility, owner.id, other.id});
  for (const Effect& effect : ability.effects) {
    RunEffect(field, effect, owner, other);
  }
}

// Fires the owner's abilities with that trigger, in the order held.
void FireAll(AnyField auto& field, Trigger trigger, Unit& owner,
             const Unit& other) {
  for (HeldAbility& held : AbilitiesOf(owner, trigger)) {
    if (!owner.standing() && trigger != Trigger::kDeath) return;
    Fire(field, held, owner, other);
  }
}

// FireAll, at the cost of one test for an owner that has no such ability.
[[gnu::always_inline]] inline void Raise(AnyField auto& field, Trigger trigger,
                                         Unit& owner, const Unit& other) {
  if (owner.Has(TraitOf(trigger))) FireAll(field, trigger, owner, other);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_ABILITIES_H_
