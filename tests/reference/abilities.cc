// Implements "Abilities" and "Firing an ability" of docs/rules.md.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "tests/reference/battle.h"
#include "tests/reference/position.h"
#include "tests/reference/stats.h"

namespace lanesim::reference {

bool Battle::HasUsesLeft(const HeldAbility& held) {
  if (held.surplus) return false;
  return !held.ability->has_max_uses() || held.uses < held.ability->max_uses();
}

void Battle::FireAll(Owner& owner, v1::Trigger on, Owner* other) {
  for (HeldAbility& held : owner.abilities) {
    if (held.ability->on() == on) Fire(owner, held, other);
  }
}

void Battle::Fire(Owner& owner, HeldAbility& held, Owner* other) {
  const v1::Ability& ability = *held.ability;
  if (!Stands(owner) && ability.on() != v1::TRIGGER_DEATH) return;
  if (held.surplus) {
    CountMechanic(owner.summoner != nullptr ? "a summon's copy too many"
                                            : "a triggered copy too many");
  }
  if (!HasUsesLeft(held)) return;
  if (HasCost(ability) && !CanPay(owner, ability)) {
    CountMechanic(ability.on() == v1::TRIGGER_ENERGY
                      ? "energy lost before the cast"
                      : "a cost that cannot be paid");
    return;
  }
  if (++held.occurrences < ability.every_nth()) {
    CountMechanic("an occurrence before the n-th");
    return;
  }
  held.occurrences = 0;
  if (ability.has_chance_pct() &&
      !sides_[owner.side].dice.Roll(ability.chance_pct(),
                                    held.chance_counter)) {
    return;
  }
  ++held.uses;
  ++coverage_.triggers[ability.on()];
  if (ability.on() == v1::TRIGGER_ENERGY) owner.last_energy_use = now_;
  const Firing firing = {
      .owner = owner,
      .other = other,
      .is_reaction = ability.on() == v1::TRIGGER_STATUS_APPLIED ||
                     ability.on() == v1::TRIGGER_ALLY_SKILL ||
                     ability.on() == v1::TRIGGER_ALLY_CAST ||
                     ability.on() == v1::TRIGGER_ENEMY_CAST,
      .energy_spent = HasCost(ability) ? Pay(owner, ability) : 0};
  const bool is_skill = ability.on() == v1::TRIGGER_TIMER && !owner.banner;
  const int64_t repeats = is_skill ? Stat(owner, kSkillRepeats) : 0;
  RunEffects(firing, ability);
  for (int i = 0; i < repeats && Stands(owner); ++i) {
    CountMechanic("a repeated skill");
    RunEffects(firing, ability);
  }
  if (HasCost(ability) && !firing.is_reaction) OfferCast(owner);
  if (is_skill) OfferAllySkill(owner);
}

void Battle::RunEffects(const Firing& firing, const v1::Ability& ability) {
  const auto has_share = [](const v1::Effect& effect) {
    return effect.share_pct() > 0;
  };
  int pick = 0;
  if (std::ranges::any_of(ability.effects(), has_share)) {
    CountMechanic("a draw among shares");
    pick = static_cast<int>(sides_[firing.owner.side].dice.Pick(100));
  }
  int covered = 0;
  for (const v1::Effect& effect : ability.effects()) {
    const bool drawn = covered <= pick && pick < covered + effect.share_pct();
    covered += effect.share_pct();
    if (drawn || !has_share(effect)) RunEffect(firing, effect);
  }
}

// Returns the units among which the selector chooses, in line order.
Battle::Units Battle::Candidates(const Firing& firing,
                                 const v1::Selector& selector) {
  Owner& owner = firing.owner;
  Units units;
  switch (selector.who()) {
    case v1::WHO_SELF:
      if (!owner.banner) units = {&owner};
      break;
    case v1::WHO_OTHER:
      if (firing.other != nullptr) units = {firing.other};
      break;
    case v1::WHO_ALLIES:
    case v1::WHO_WEAKEST_ALLY:
    case v1::WHO_RANDOM_ALLY:
      units = LineOrder(owner.side);
      break;
    case v1::WHO_NEIGHBORS:
    case v1::WHO_LANE_AHEAD:
    case v1::WHO_LANE_BEHIND:
      units = ByPosition(LineOrderWith(owner), owner, selector.who());
      break;
    default:
      units = LineOrder(1 - owner.side);
  }
  std::erase_if(units, [&](const Owner* unit) {
    return !Stands(*unit) ||
           !Matches(setting_, *unit, selector.filter(), firing.order_lane);
  });
  return units;
}

Battle::Units Battle::Select(const Firing& firing,
                             const v1::Selector& selector) {
  Units units = Candidates(firing, selector);
  if (units.empty()) return units;
  if (selector.who() == v1::WHO_NEIGHBORS && !Stands(firing.owner))
    CountMechanic("the neighbors of the fallen");
  if (!selector.filter().status().empty())
    CountMechanic("a filter on a status");
  if (selector.filter().has_hp_at_most_pct()) CountMechanic("a filter on HP");
  if (selector.filter().in_order_lane())
    CountMechanic("a filter on the order's lane");

  switch (selector.who()) {
    case v1::WHO_FIRST_ENEMY:
      return {units.front()};
    case v1::WHO_WEAKEST_ALLY:
      // max_element gives the first among equals.
      return {
          *std::ranges::max_element(units, [](const Owner* x, const Owner* y) {
            return MaxHp(*x) - x->hp < MaxHp(*y) - y->hp;
          })};
    case v1::WHO_LOWEST_HP_ENEMY:
      return {*std::ranges::min_element(units, {}, &Owner::hp)};
    case v1::WHO_HIGHEST_ATTACK_ENEMY:
      return {*std::ranges::max_element(
          units, {}, [](const Owner* unit) { return Attack(*unit); })};
    case v1::WHO_RANDOM_ALLY:
    case v1::WHO_RANDOM_ENEMY:
      return {units[sides_[firing.owner.side].dice.Pick(units.size())]};
    default:
      return units;
  }
}

void Battle::RunEffect(const Firing& firing, const v1::Effect& effect) {
  if (effect.times() > 1) CountMechanic("several passes");
  int64_t passes = std::max(effect.times(), 1);
  if (effect.once_per_energy() != 0) {
    passes = firing.energy_spent / effect.once_per_energy();
    CountMechanic(passes == 0 ? "too little energy for a pass"
                              : "passes for energy");
  }
  for (int pass = 0; pass < passes; ++pass) {
    const bool counted = pass > 0 || effect.action() == v1::ACTION_TICK ||
                         effect.action() == v1::ACTION_DISPEL;
    if (counted && ++counted_passes_ > 1024) {
      CountMechanic("a pass too many");
      return;
    }
    if (effect.action() == v1::ACTION_SUMMON) {
      Summon(firing.owner, effect);
    } else if (effect.action() == v1::ACTION_MIMIC) {
      if (firing.other != nullptr) Mimic(firing.owner, *firing.other);
    } else if (RunPass(firing, effect) && effect.repeat_on_kill()) {
      CountMechanic("a pass for a kill");
      ++passes;
    }
  }
}

// Returns whether it downed a target.
bool Battle::RunPass(const Firing& firing, const v1::Effect& effect) {
  const int64_t amount = Amount(firing, effect);
  Units reached;
  bool downed = false;
  for (Owner* unit : Select(firing, effect.to())) {
    ++coverage_.selectors[effect.to().who()];
    ++coverage_.actions[effect.action()];
    if (WardsOff(firing.owner, effect, *unit)) continue;
    Act(firing, effect, Size(effect, amount, *unit), *unit);
    reached.push_back(unit);
    if (!Stands(*unit)) downed = true;
  }
  if (effect.action() == v1::ACTION_STATUS && !firing.is_reaction) {
    OfferStatusApplied(firing.owner, effect.status(), reached);
  }
  return downed;
}

// Returns the terms that are read once for each pass.
int64_t Battle::Amount(const Firing& firing, const v1::Effect& effect) {
  const Owner& owner = firing.owner;
  const v1::Scaling& per = effect.per();
  int64_t count = 0;
  if (per.count() == v1::COUNT_ENEMY_STACKS) {
    for (const Owner* enemy : LineOrder(1 - owner.side)) {
      const auto found = enemy->statuses.find(per.status());
      if (found != enemy->statuses.end()) count += found->second.stacks;
    }
  } else if (per.count() == v1::COUNT_SWINGS) {
    count = owner.swings;
  } else if (per.count() == v1::COUNT_FALLEN_ALLIES) {
    count = std::ssize(sides_[owner.side].units) -
            std::ssize(LineOrder(owner.side));
  } else if (per.count() == v1::COUNT_ENERGY_SPENT) {
    count = firing.energy_spent;
  }
  if (count > 0) CountMechanic(v1::Count_Name(per.count()));
  return std::min<int64_t>(effect.amount() + per.amount() * count,
                           1'000'000'000) +
         PercentOf(effect.attack_pct(), Attack(owner)) +
         PercentOf(effect.own_max_hp_pct(), MaxHp(owner));
}

// Adds to a pass's amount the terms that are read for each target.
int64_t Battle::Size(const v1::Effect& effect, int64_t amount,
                     const Owner& target) {
  const int64_t max_hp = MaxHp(target);
  const int64_t of_max = PercentOf(effect.max_hp_pct(), max_hp);
  const int64_t of_missing =
      PercentOf(effect.missing_hp_pct(), max_hp - target.hp);
  if (of_max > 0) CountMechanic("a size by max HP");
  if (of_missing > 0) CountMechanic("a size by missing HP");
  if (effect.own_max_hp_pct() > 0)
    CountMechanic("a size by the owner's max HP");
  const int64_t size = amount + of_max + of_missing;
  if (effect.action() == v1::ACTION_DAMAGE) return size;
  if (effect.attack_pct() > 0) CountMechanic("a heal or a shield by attack");
  return std::min<int64_t>(size, 1'000'000'000);
}

}  // namespace lanesim::reference
