// Implements "Abilities" and "Firing an ability" of docs/rules.md.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "tests/reference/battle.h"
#include "tests/reference/stats.h"

namespace lanesim::reference {

bool Battle::HasUsesLeft(const HeldAbility& held) {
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
  if (!HasUsesLeft(held)) return;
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
  const Firing firing = {
      .owner = owner,
      .other = other,
      .is_reaction = ability.on() == v1::TRIGGER_STATUS_APPLIED ||
                     ability.on() == v1::TRIGGER_ALLY_SKILL};
  const bool is_skill = ability.on() == v1::TRIGGER_TIMER && !owner.banner;
  const int64_t repeats = is_skill ? Stat(owner, kSkillRepeats) : 0;
  RunEffects(firing, ability);
  for (int i = 0; i < repeats && Stands(owner); ++i) {
    CountMechanic("a repeated skill");
    RunEffects(firing, ability);
  }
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

Battle::Units Battle::Select(const Firing& firing,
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
    default:
      units = LineOrder(1 - owner.side);
  }
  std::erase_if(units, [&](const Owner* unit) {
    return !Stands(*unit) ||
           !Matches(setting_, *unit, selector.filter(), firing.order_lane);
  });
  if (units.empty()) return units;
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
    case v1::WHO_RANDOM_ALLY:
    case v1::WHO_RANDOM_ENEMY:
      return {units[sides_[owner.side].dice.Pick(units.size())]};
    default:
      return units;
  }
}

void Battle::RunEffect(const Firing& firing, const v1::Effect& effect) {
  if (effect.times() > 1) CountMechanic("several passes");
  int passes = std::max(effect.times(), 1);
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
  const int64_t amount = Amount(firing.owner, effect);
  Units reached;
  bool downed = false;
  for (Owner* unit : Select(firing, effect.to())) {
    ++coverage_.selectors[effect.to().who()];
    ++coverage_.actions[effect.action()];
    if (WardsOff(firing.owner, effect, *unit)) continue;
    Act(firing, effect, amount, *unit);
    reached.push_back(unit);
    if (!Stands(*unit)) downed = true;
  }
  if (effect.action() == v1::ACTION_STATUS && !firing.is_reaction) {
    OfferStatusApplied(firing.owner, effect.status(), reached);
  }
  return downed;
}

int64_t Battle::Amount(const Owner& owner, const v1::Effect& effect) {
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
  }
  if (count > 0) CountMechanic(v1::Count_Name(per.count()));
  return std::min<int64_t>(effect.amount() + per.amount() * count,
                           1'000'000'000) +
         PercentOf(effect.attack_pct(), Attack(owner));
}

}  // namespace lanesim::reference
