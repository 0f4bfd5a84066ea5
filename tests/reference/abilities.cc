// docs/rules.md, "Abilities".

#include <algorithm>
#include <cstdint>
#include <vector>

#include "tests/reference/battle.h"
#include "tests/reference/set_up.h"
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
  if (ability.has_chance_pct() &&
      !sides_[owner.side].dice.Roll(ability.chance_pct(),
                                    held.chance_counter)) {
    return;
  }
  ++held.uses;
  ++tally_.triggers[ability.on()];
  for (const v1::Effect& effect : ability.effects()) {
    if (effect.action() == v1::ACTION_SUMMON) {
      Summon(owner, effect);
    } else if (effect.action() == v1::ACTION_MIMIC) {
      if (other != nullptr) Mimic(owner, *other);
    } else {
      RunEffect(owner, effect, other);
    }
  }
}

Battle::Units Battle::Select(Owner& owner, const v1::Selector& selector,
                             Owner* other) {
  Units units;
  switch (selector.who()) {
    case v1::WHO_SELF:
      if (!owner.banner) units = {&owner};
      break;
    case v1::WHO_OTHER:
      if (other != nullptr) units = {other};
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
    return !Stands(*unit) || !Matches(setting_, *unit, selector.filter());
  });
  if (units.empty()) return units;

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

// For the actions that have targets.
void Battle::RunEffect(Owner& owner, const v1::Effect& effect, Owner* other) {
  const int64_t damage =
      effect.amount() + PercentOf(effect.attack_pct(), Attack(owner));
  for (Owner* unit : Select(owner, effect.to(), other)) {
    ++tally_.selectors[effect.to().who()];
    ++tally_.actions[effect.action()];
    switch (effect.action()) {
      case v1::ACTION_DAMAGE:
        Deal(owner, *unit, damage, effect.ignores_defense());
        break;
      case v1::ACTION_HEAL:
        Heal(*unit, effect.amount());
        break;
      case v1::ACTION_SHIELD:
        Shield(*unit, effect);
        break;
      case v1::ACTION_STATUS:
        ApplyStatus(owner, *unit,
                    ById(setting_.catalog().statuses(), effect.status()));
        break;
      case v1::ACTION_FREEZE:
      case v1::ACTION_STOP_TIME:
        Hold(*unit, effect);
        break;
      case v1::ACTION_PULL:
        Pull(*unit);
        break;
      default:
        break;
    }
  }
}

void Battle::Shield(Owner& unit, const v1::Effect& effect) {
  const bool timed = effect.duration_ms() != 0;
  int64_t& shield = timed ? unit.timed_shield : unit.lasting_shield;
  shield = std::min<int64_t>(shield + effect.amount(), 1'000'000'000);
  const int64_t expiry = now_ + effect.duration_ms();
  if (timed && (!unit.shield_expiry.set || expiry > unit.shield_expiry.due)) {
    SetTimer(unit.shield_expiry, expiry);
  }
}

void Battle::ApplyStatus(Owner& source, Owner& unit, const v1::Status& status) {
  const int64_t max_hp_before = MaxHp(unit);
  CarriedStatus& carried = unit.statuses[status.id()];
  const bool is_new = carried.stacks == 0;
  carried.status = &status;
  carried.source = &source;
  if (carried.stacks < status.max_stacks()) ++carried.stacks;
  FollowMaxHp(unit, max_hp_before);
  if (is_new && status.has_tick()) {
    SetTimer(carried.tick, now_ + status.tick().every_ms());
  }
  if (status.duration_ms() != 0) {
    SetTimer(carried.expiry, now_ + status.duration_ms());
  }
}

void Battle::Tick(Owner& unit, const CarriedStatus& carried) {
  const v1::Tick& tick = carried.status->tick();
  if (tick.heal() > 0) {
    Heal(unit, carried.stacks * tick.heal());
  } else {
    const int64_t per_stack =
        tick.damage() + PercentOf(tick.damage_max_hp_pct(), MaxHp(unit));
    Deal(*carried.source, unit, carried.stacks * per_stack,
         /*ignores_defense=*/true);
  }
}

// `freeze` and `stop_time`.
void Battle::Hold(Owner& unit, const v1::Effect& effect) {
  ExtendHold(unit.attack_hold, effect.duration_ms(), {&unit.attack_timer});
  if (effect.action() != v1::ACTION_STOP_TIME) return;
  std::vector<Timer*> timers;
  timers.reserve(unit.abilities.size());
  for (HeldAbility& held : unit.abilities) timers.push_back(&held.timer);
  ExtendHold(unit.skill_hold, effect.duration_ms(), timers);
}

void Battle::Pull(Owner& unit) {
  std::erase(LaneOf(unit), &unit);
  unit.lane = v1::LANE_FRONT;
  LaneOf(unit).insert(LaneOf(unit).begin(), &unit);
}

void Battle::Summon(Owner& owner, const v1::Effect& effect) {
  if (sides_[owner.side].units.size() == 32) {
    ++tally_.refused_summons;
    return;
  }
  ++tally_.actions[v1::ACTION_SUMMON];
  Owner& summon =
      Field(owner.side, SetUpSummon(setting_, effect.unit(), effect.lane()));
  summon.summoner = &owner;
  SetFirstTimers(summon);
}

void Battle::Mimic(Owner& owner, const Owner& other) {
  ++tally_.actions[v1::ACTION_MIMIC];
  const int64_t max_hp_before = MaxHp(owner);
  owner.base_hp = std::max(owner.base_hp, other.base_hp);
  owner.base_attack = std::max(owner.base_attack, other.base_attack);
  owner.base_interval = std::min(owner.base_interval, other.base_interval);
  FollowMaxHp(owner, max_hp_before);
}

}  // namespace lanesim::reference
