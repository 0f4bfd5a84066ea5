// Runs one pass of an elaborate effect, which selects targets and acts on each
// (docs/rules.md, "Firing an ability").

#ifndef LANESIM_SIM_ENGINE_PASSES_H_
#define LANESIM_SIM_ENGINE_PASSES_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/engine/actions.h"
#include "sim/engine/content.h"
#include "sim/engine/damage.h"
#include "sim/engine/field.h"
#include "sim/engine/filter.h"
#include "sim/engine/further_actions.h"
#include "sim/engine/limits.h"
#include "sim/engine/percent.h"
#include "sim/engine/side.h"
#include "sim/engine/targets.h"
#include "sim/engine/unit.h"
#include "sim/engine/uses.h"

namespace lanesim::engine {

// Extends Matches with the tests that need a battle: HP, status and order lane.
inline bool MatchesNow(Field& field, const Unit& unit, const Filter& filter) {
  return Matches(unit, filter) && unit.HpAtMost(filter.hp_at_most_pct) &&
         (!filter.in_order_lane || unit.lane == field.order_lane) &&
         (filter.status == kAnyStatus ||
          StacksOn(field, unit, filter.status) > 0);
}

// Selects targets as Select does, but tests the filter with MatchesNow.
inline Targets SelectNow(Field& field, const Selector& selector,
                         const Unit& owner, const Unit& other) {
  const Unit& subject = selector.who() == Who::kOther ? other : owner;
  const Side* side = selector.hostile() ? subject.enemies : subject.allies;
  Targets among = {side, side->standing};
  for (const Unit& unit : among) {
    if (!MatchesNow(field, unit, selector.filter()))
      among.places &= ~unit.place;
  }
  field.work -= side->fielded;
  return {side, Narrow(among, selector, subject)};
}

inline constexpr int64_t kMaxScaledAmount = 1'000'000'000;

// Returns the part of an effect's size that is the same for all its targets.
inline int64_t SharedSize(Field& field, const Effect& effect, const Use& use) {
  const Unit& owner = use.owner;
  int64_t count = 0;
  switch (effect.per.count) {
    case Count::kEnemyStacks:
      for (const Unit& enemy : Targets{owner.enemies, owner.enemies->standing})
        count += StacksOn(field, enemy, effect.per.status);
      break;
    case Count::kSwings:
      count = owner.swings;
      break;
    case Count::kFallenAllies:
      count = owner.allies->fielded - std::popcount(owner.allies->standing);
      break;
    case Count::kEnergySpent:
      count = use.energy_spent;
      break;
  }
  return std::min(effect.amount + effect.per.amount * count, kMaxScaledAmount) +
         Percent(effect.attack_pct, owner.attack) +
         Percent(effect.own_max_hp_pct, owner.max_hp);
}

// Returns the part of an effect's size that depends on the target.
inline int64_t SizeFrom(const Unit& target, const Effect& effect) {
  return Percent(effect.max_hp_pct, target.max_hp) +
         Percent(effect.missing_hp_pct, target.max_hp - target.hp);
}

struct Pass {
  std::span<Unit* const> reached() const { return {units.data(), count}; }

  // The units acted on, in order, without those that a ward protected.
  std::array<Unit*, kMaxFielded> units;
  size_t count = 0;
  bool downed_any = false;
};

// `effect` must be one of the used ability's effects.
[[gnu::noinline]] Pass RunPass(AnyField auto& field, const Use& use,
                               const Effect& effect) {
  Unit& owner = use.owner;
  const auto resume = [&] {
    Record(field,
           {.kind = Did::kResume, .source = owner.id, .ability = &use.ability});
  };
  Pass pass;
  Effect on_one = effect;
  if (!SelectsTargets(effect.action)) {
    resume();
    if (effect.inherits_stars) on_one.summon += owner.details->stars - 1;
    RunEffect(field, on_one, owner, use.other);
    return pass;
  }

  // The targets are listed first, because a move changes the others' places.
  std::array<Unit*, kMaxFielded> selected;
  size_t count = 0;
  for (Unit& unit : SelectNow(field, effect.to, owner, use.other))
    selected[count++] = &unit;
  on_one.to = Selector(Who::kOther, {});
  const int64_t shared_size = SharedSize(field, effect, use);

  for (Unit* target : std::span(selected.data(), count)) {
    MayPauseInLongEvent(field);
    resume();
    if (IsDebuff(effect.action) && target->Has(kWarded) &&
        SpendWard(field, owner, *target))
      continue;
    const int64_t size = shared_size + SizeFrom(*target, effect);
    on_one.amount = static_cast<int32_t>(std::min(size, kMaxScaledAmount));
    if (effect.action == Action::kDamage) {
      const int32_t bonus_pct = MatchesNow(field, *target, effect.bonus_against)
                                    ? effect.bonus_pct
                                    : 0;
      DealAndCredit(field, owner, *target, Percent(100 + bonus_pct, size),
                    effect.ignores_defense);
    } else if (static_cast<int>(effect.action) < kPlainActionCount) {
      RunEffect(field, on_one, owner, *target);
    } else {
      ActFurther(field, on_one, owner, *target);
    }
    pass.units[pass.count++] = target;
    pass.downed_any |= !target->standing();
  }
  return pass;
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_PASSES_H_
