// Implements "Actions" of docs/rules.md.

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tests/reference/battle.h"
#include "tests/reference/set_up.h"
#include "tests/reference/stats.h"

namespace lanesim::reference {

// Applies an action that has targets to one of them.
void Battle::Act(const Firing& firing, const v1::Effect& effect, int64_t amount,
                 Owner& unit) {
  switch (effect.action()) {
    case v1::ACTION_DAMAGE:
      if (effect.has_bonus() &&
          Matches(setting_, unit, effect.bonus().against(),
                  firing.order_lane)) {
        CountMechanic("a bonus");
        amount = PercentOf(100 + effect.bonus().pct(), amount);
      }
      Deal(firing.owner, unit, amount, effect.ignores_defense());
      break;
    case v1::ACTION_HEAL:
      Heal(unit, amount);
      break;
    case v1::ACTION_SHIELD:
      Shield(unit, amount, effect.duration_ms());
      break;
    case v1::ACTION_STATUS:
      ApplyStatus(firing.owner, unit,
                  ById(setting_.catalog().statuses(), effect.status()));
      break;
    case v1::ACTION_FREEZE:
    case v1::ACTION_STOP_TIME:
    case v1::ACTION_DELAY_SKILLS:
      Hold(unit, effect);
      break;
    case v1::ACTION_PULL:
      Pull(unit);
      break;
    case v1::ACTION_TICK:
      TickNow(unit, effect.status());
      break;
    case v1::ACTION_STRIP_SHIELDS:
      unit.lasting_shield = 0;
      unit.timed_shield = 0;
      break;
    case v1::ACTION_DISPEL:
      Dispel(firing.owner, unit, effect.status());
      break;
    case v1::ACTION_WARD:
      unit.wards = std::min(unit.wards + effect.amount(), 99);
      break;
    case v1::ACTION_MOVE:
      Move(unit, effect.lane());
      break;
    case v1::ACTION_GIVE_ENERGY:
      ChangeEnergy(unit, amount, "energy given");
      break;
    case v1::ACTION_DRAIN_ENERGY:
      ChangeEnergy(unit, -amount, "energy drained");
      break;
    case v1::ACTION_STEAL_ENERGY: {
      const int64_t lost = -ChangeEnergy(unit, -amount, "energy drained");
      ChangeEnergy(firing.owner, lost, "energy stolen");
      break;
    }
    case v1::ACTION_FREE_CAST:
      if (HasPool(unit))
        unit.free_casts = std::min<int64_t>(unit.free_casts + amount, 99);
      break;
    case v1::ACTION_EXECUTE:
      Execute(firing.owner, unit, effect.hp_pct());
      break;
    default:
      break;
  }
}

bool Battle::WardsOff(const Owner& owner, const v1::Effect& effect,
                      Owner& unit) {
  const v1::Action action = effect.action();
  const bool takes_energy =
      action == v1::ACTION_DRAIN_ENERGY || action == v1::ACTION_STEAL_ENERGY;
  const bool is_debuff =
      owner.side != unit.side &&
      (takes_energy || action == v1::ACTION_STATUS ||
       action == v1::ACTION_FREEZE || action == v1::ACTION_STOP_TIME ||
       action == v1::ACTION_DELAY_SKILLS);
  if (!is_debuff || unit.wards == 0) return false;
  CountMechanic(takes_energy ? "a ward spent on energy" : "a spent ward");
  --unit.wards;
  return true;
}

void Battle::Execute(Owner& owner, Owner& unit, int64_t hp_pct) {
  if (!HpAtMost(unit, hp_pct) || IsOn(unit, kUndying)) return;
  CountMechanic("an execution");
  LoseHp(owner, unit, unit.hp);
}

void Battle::Shield(Owner& unit, int64_t amount, int64_t duration) {
  const bool timed = duration != 0;
  int64_t& shield = timed ? unit.timed_shield : unit.lasting_shield;
  shield = std::min<int64_t>(shield + amount, 1'000'000'000);
  const int64_t expiry = now_ + duration;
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

void Battle::EndStatus(Owner& unit, std::string_view id) {
  const int64_t max_hp_before = MaxHp(unit);
  unit.statuses.erase(id);
  FollowMaxHp(unit, max_hp_before);
}

void Battle::Dispel(const Owner& owner, Owner& unit, const std::string& only) {
  std::vector<std::string_view> ids;
  for (const auto& [id, carried] : unit.statuses) {
    if (only.empty() ? carried.source->side != owner.side : id == only) {
      ids.push_back(id);
    }
  }
  for (const std::string_view id : ids) {
    CountMechanic(only.empty() ? "a dispel by source" : "a dispel by name");
    EndStatus(unit, id);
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

void Battle::TickNow(Owner& unit, const std::string& only) {
  for (const auto& [id, carried] : unit.statuses) {
    if (Stands(unit) && carried.status->has_tick() &&
        (only.empty() || id == only)) {
      CountMechanic(only.empty() ? "a tick of any status" : "a tick by name");
      Tick(unit, carried);
    }
  }
}

// Applies `freeze`, `stop_time` or `delay_skills`.
void Battle::Hold(Owner& unit, const v1::Effect& effect) {
  if (effect.action() != v1::ACTION_DELAY_SKILLS) {
    ExtendHold(unit.attack_hold, effect.duration_ms(), {&unit.attack_timer});
  }
  if (effect.action() == v1::ACTION_FREEZE) return;
  std::vector<Timer*> timers = {&unit.recharge};
  timers.reserve(1 + unit.abilities.size());
  for (HeldAbility& held : unit.abilities) timers.push_back(&held.timer);
  ExtendHold(unit.skill_hold, effect.duration_ms(), timers);
}

void Battle::Move(Owner& unit, v1::Lane lane) {
  std::erase(LaneOf(unit), &unit);
  unit.lane = lane;
  LaneOf(unit).push_back(&unit);
}

void Battle::Pull(Owner& unit) {
  std::erase(LaneOf(unit), &unit);
  unit.lane = v1::LANE_FRONT;
  LaneOf(unit).insert(LaneOf(unit).begin(), &unit);
}

void Battle::Summon(Owner& owner, const v1::Effect& effect) {
  if (sides_[owner.side].units.size() == 32) {
    ++coverage_.refused_summons;
    return;
  }
  ++coverage_.actions[v1::ACTION_SUMMON];
  const int stars = effect.inherits_stars() ? owner.stars : 1;
  if (stars > 1) CountMechanic("a summon with stars");
  Owner& summon = Field(
      owner.side, SetUpSummon(setting_, effect.unit(), effect.lane(), stars));
  summon.summoner = &owner;
  if (std::ranges::any_of(summon.kind->abilities(), [](const auto& ability) {
        return ability.to().who() == v1::WHO_SELF && ability.max_copies() != 0;
      }))
    CountMechanic("a summon without its limited passive");
  SetFirstTimers(summon);
}

void Battle::Mimic(Owner& owner, const Owner& other) {
  ++coverage_.actions[v1::ACTION_MIMIC];
  const int64_t max_hp_before = MaxHp(owner);
  owner.base_hp = std::max(owner.base_hp, other.base_hp);
  owner.base_attack = std::max(owner.base_attack, other.base_attack);
  owner.base_interval = std::min(owner.base_interval, other.base_interval);
  FollowMaxHp(owner, max_hp_before);
}

}  // namespace lanesim::reference
