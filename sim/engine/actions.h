// Applies each plain action, meaning those before Action::kTick, to one target
// (docs/rules.md, "Actions").
//
// Each is a small function of its own, reached through a table. Inlined into
// one large function they run slower, for want of registers.

#ifndef LANESIM_SIM_ENGINE_ACTIONS_H_
#define LANESIM_SIM_ENGINE_ACTIONS_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "sim/engine/arrival.h"
#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/damage.h"
#include "sim/engine/field.h"
#include "sim/engine/formulas.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/owner.h"
#include "sim/engine/percent.h"
#include "sim/engine/side.h"
#include "sim/engine/stats.h"
#include "sim/engine/statuses.h"
#include "sim/engine/targets.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

inline void Pull(Unit& unit) {
  unit.lane = Lane::kFront;
  MoveUpLine(*unit.allies, LowestIndex(unit.place), 0);
}

void Mimic(AnyField auto& field, Unit& owner, const Unit& other) {
  if (IsBanner(other.id)) return;
  const BaseStats& theirs = other.details->base;
  BaseStats& base = field.MutableDetails(owner).base;
  const StatModifiers gain = {
      .hp = std::max(theirs.hp - base.hp, 0),
      .attack = std::max(theirs.attack - base.attack, 0),
      .interval_ms = std::min(theirs.interval_ms - base.interval_ms, 0)};
  base = {base.hp + gain.hp, base.attack + gain.attack,
          base.interval_ms + gain.interval_ms};
  Record(field, {Did::kMimic, owner.id, other.id});
  AddToAttack(owner, gain, 1);
  RefreshAttack(owner);
  AddToInterval(owner, gain, 1);
  RefreshInterval(owner, field.min_interval_ms);
  ChangeMaxHp(field, owner, gain, 1);
}

// Spends one of the target's wards if the debuff is an enemy's, and returns
// whether it did. The target must have a ward.
[[gnu::cold, gnu::noinline]] bool SpendWard(AnyField auto& field,
                                            const Unit& owner, Unit& target) {
  if (target.allies != owner.enemies) return false;
  if (--field.MutableDetails(target).wards == 0) target.traits &= ~kWarded;
  Record(field, {Did::kBlocked, owner.id, target.id});
  return true;
}

// Returns what an action works out once, as its effect begins, for all of its
// targets.
template <Action kAction>
[[gnu::always_inline]] inline auto Prepare(Field& field, const Effect& effect,
                                           const Unit& owner) {
  if constexpr (kAction == Action::kStatus) {
    return StatusGift(field, effect.status);
  } else if constexpr (kAction == Action::kDamage) {
    return effect.amount + Percent(effect.attack_pct, owner.attack);
  } else if constexpr (kAction == Action::kFreeze ||
                       kAction == Action::kStopTime) {
    return Hold(field, effect.duration_ms);
  } else {
    return effect.amount;
  }
}

// Applies the action to one target. kSummon and kMimic select nobody, so for
// them `target` is the ability's `other`.
template <Action kAction>
[[gnu::always_inline]] inline void Act(AnyField auto& field,
                                       const Effect& effect, Unit& owner,
                                       Unit& target, const auto& prepared) {
  using enum Action;
  if (IsDebuff(kAction) && target.Has(kWarded) &&
      SpendWard(field, owner, target))
    return;
  if constexpr (kAction == kDamage) {
    DealAndCredit(field, owner, target, prepared, effect.ignores_defense);
  } else if constexpr (kAction == kHeal) {
    Heal(field, owner, target, prepared);
  } else if constexpr (kAction == kShield) {
    AddShield(field, target, prepared, effect.duration_ms);
    Record(field,
           {effect.duration_ms == 0 ? Did::kLastingShield : Did::kTimedShield,
            owner.id, target.id, effect.amount});
  } else if constexpr (kAction == kStatus) {
    ApplyStatus(field, owner, target, prepared);
  } else if constexpr (kAction == kSummon) {
    SummonUnit(field, owner, effect.summon);
  } else if constexpr (kAction == kFreeze) {
    HoldAttacks(field, target, prepared);
    Record(field, {Did::kFreeze, owner.id, target.id, effect.duration_ms});
  } else if constexpr (kAction == kStopTime) {
    HoldAttacks(field, target, prepared);
    HoldSkills(field, target, prepared);
    Record(field, {Did::kStopTime, owner.id, target.id, effect.duration_ms});
  } else if constexpr (kAction == kPull) {
    Pull(target);
    Record(field, {Did::kPull, owner.id, target.id});
  } else {
    static_assert(kAction == kMimic);
    Mimic(field, owner, target);
  }
}

// Skips target selection, for an effect on `self` or `other` with no filter.
template <Action kAction>
void ActOnOne(AnyField auto& field, const Effect& effect, Unit& owner,
              Unit& other) {
  Unit& target = effect.to.who() == Who::kOther ? other : owner;
  if ((target.allies->standing & target.place) != 0)
    Act<kAction>(field, effect, owner, target,
                 Prepare<kAction>(field, effect, owner));
}

template <Action kAction>
void ActOnSelected(AnyField auto& field, const Effect& __restrict effect,
                   Unit& owner, Unit& other) {
  const auto prepared = Prepare<kAction>(field, effect, owner);
  if constexpr (SelectsTargets(kAction)) {
    // Acting on a target neither downs nor moves any that comes after it.
    const Targets targets = Select(effect.to, owner, other);
    field.work -= targets.side->fielded;
    for (Unit& target : targets)
      Act<kAction>(field, effect, owner, target, prepared);
  } else {
    Act<kAction>(field, effect, owner, other, prepared);
  }
}

// This table holds, for each action, ActOnSelected and then ActOnOne.
template <AnyField F>
constexpr auto kActs = []<size_t... kActions>(
                           std::index_sequence<kActions...>) {
  return std::array{std::array{&ActOnSelected<static_cast<Action>(kActions), F>,
                               &ActOnOne<static_cast<Action>(kActions), F>}...};
}(std::make_index_sequence<kPlainActionCount>());

template <AnyField F>
[[gnu::always_inline]] inline void RunEffect(F& field, const Effect& effect,
                                             Unit& owner, Unit& other) {
  kActs<F>[static_cast<size_t>(effect.action)][effect.to.is_one_unit() ? 1 : 0](
      field, effect, owner, other);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_ACTIONS_H_
