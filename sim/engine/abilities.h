// Firing abilities and running their effects (docs/rules.md, "Abilities").
// Nothing here fires another ability: only events and settling do.

#ifndef LANESIM_SIM_ENGINE_ABILITIES_H_
#define LANESIM_SIM_ENGINE_ABILITIES_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/engine/arrival.h"
#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/damage.h"
#include "sim/engine/field.h"
#include "sim/engine/formulas.h"
#include "sim/engine/owner.h"
#include "sim/engine/percent.h"
#include "sim/engine/recorder.h"
#include "sim/engine/side.h"
#include "sim/engine/stats.h"
#include "sim/engine/statuses.h"
#include "sim/engine/targets.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

[[gnu::noinline]] inline void Pull(Unit& unit) {
  unit.lane = Lane::kFront;
  MoveUpLine(*unit.allies, LowestIndex(unit.place), 0);
}

[[gnu::noinline]] inline void Mimic(Field& field, Unit& owner,
                                    const Unit& other) {
  if (IsBanner(other.id)) return;
  const BaseStats& theirs = other.sheet->base;
  BaseStats& base = field.OwnSheet(owner).base;
  const StatModifiers gain = {
      .hp = std::max(theirs.hp - base.hp, 0),
      .attack = std::max(theirs.attack - base.attack, 0),
      .interval_ms = std::min(theirs.interval_ms - base.interval_ms, 0)};
  base = {base.hp + gain.hp, base.attack + gain.attack,
          base.interval_ms + gain.interval_ms};
  AddToAttack(owner, gain, 1);
  RefreshAttack(owner);
  AddToInterval(owner, gain, 1);
  RefreshInterval(owner, field.min_interval_ms);
  ChangeMaxHp(field, owner, gain, 1);
}

[[gnu::always_inline]] inline void RunEffect(AnyField auto& field,
                                             const Effect& effect, Unit& owner,
                                             const Unit& other) {
  const Targets targets = Select(effect.to, owner, other);
  // Acting on a target neither downs nor moves any that comes after it.
  const auto for_each_target = [&](auto act) __attribute__((always_inline)) {
    for (const size_t index : Bits(targets.places)) {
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
  __builtin_unreachable();
}

// Lets later events pass over a trigger for which the owner has no uses left.
[[gnu::noinline]] inline void RetireIfSpent(Unit& owner, Trigger trigger) {
  for (const HeldAbility& held : AbilitiesOf(owner, trigger)) {
    if (held.uses_left != 0) return;
  }
  owner.traits &= ~TraitOf(trigger);
}

// Fires some of the owner's abilities, at least one, in order.
[[gnu::noinline, gnu::flatten]] void Fire(AnyField auto& field,
                                          std::span<HeldAbility> abilities,
                                          Unit& owner, const Unit& other) {
  Assume(!abilities.empty());
  for (HeldAbility& held : abilities) {
    const Ability& ability = *held.ability;
    --field.work;
    if (!owner.standing() && ability.on != Trigger::kDeath) return;
    if (held.uses_left == 0 ||
        !owner.allies->dice.Roll(ability.chance_pct, held.counter))
      continue;
    // kUnlimited is more uses than any battle has room for.
    if (--held.uses_left == 0) RetireIfSpent(owner, ability.on);
    Record(field, {Happening::Kind::kAbility, owner.id, other.id});
    Assume(!ability.effects.empty());
    for (const Effect& effect : ability.effects)
      RunEffect(field, effect, owner, other);
  }
}

// Fires the owner's abilities with that trigger, if it has any.
[[gnu::always_inline]] inline void Raise(AnyField auto& field, Trigger trigger,
                                         Unit& owner, const Unit& other) {
  if (owner.Has(TraitOf(trigger)))
    Fire(field, AbilitiesOf(owner, trigger), owner, other);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_ABILITIES_H_
