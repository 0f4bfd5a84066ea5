// Implements "Names and orders", "Settling" and "The end" of docs/rules.md.

#include "tests/reference/battle.h"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

#include "tests/reference/stats.h"

namespace lanesim::reference {

Battle::Battle(const Setting& setting, const Lineup& a, const Lineup& b,
               uint64_t seed)
    : setting_(setting),
      time_limit_(setting.TimeLimit()),
      side_order_(seed % 2 == 0 ? std::array{0, 1} : std::array{1, 0}) {
  for (const int side : {0, 1}) {
    const Lineup& lineup = side == 0 ? a : b;
    sides_[side].banner = lineup.banner;
    sides_[side].banner.side = side;
    Admit(sides_[side].banner);
    for (const std::string_view mechanic : lineup.mechanics)
      CountMechanic(mechanic);
    sides_[side].dice = Dice(setting.rules().chance() == v1::CHANCE_COUNTER,
                             side == 0 ? seed : seed ^ 1);
    for (const Owner& unit : lineup.units) Field(side, unit);
  }
}

v1::BattleResult Battle::Play(Clock clock) {
  Start();
  if (clock == Clock::kJumping) {
    Jump();
  } else {
    Step();
  }
  return Result();
}

// Adds `unit` to a side, at the end of its lane.
Owner& Battle::Field(int side, Owner unit) {
  unit.side = side;
  Owner& fielded = sides_[side].units.emplace_back(std::move(unit));
  LaneOf(fielded).push_back(&fielded);
  Admit(fielded);
  return fielded;
}

// Takes note of what an owner brings to the battle. Each side's owners must be
// admitted in owner order.
void Battle::Admit(Owner& owner) {
  if (!owner.given_auras.empty()) has_auras_ = true;
  if (HasPool(owner)) has_pools_ = true;
  for (HeldAbility& held : owner.abilities) {
    const int most = held.ability->max_copies();
    held.surplus =
        most != 0 && ++sides_[owner.side].copies[held.ability] > most;
  }
}

Battle::Units& Battle::LaneOf(const Owner& unit) {
  return sides_[unit.side].lanes[unit.lane - v1::LANE_FRONT];
}

Battle::Units Battle::LineOrder(int side) const {
  Units line;
  line.reserve(sides_[side].units.size());
  for (const Units& lane : sides_[side].lanes) {
    for (Owner* unit : lane) {
      if (Stands(*unit)) line.push_back(unit);
    }
  }
  return line;
}

// Returns the line order of the unit's side, with the unit in its place even if
// it does not stand.
Battle::Units Battle::LineOrderWith(const Owner& unit) const {
  Units line;
  for (const Units& lane : sides_[unit.side].lanes) {
    for (Owner* ally : lane) {
      if (ally == &unit || Stands(*ally)) line.push_back(ally);
    }
  }
  return line;
}

// Returns a copy, so a loop over it leaves out whoever is summoned on the way.
Battle::Units Battle::OwnerOrder() {
  Units owners;
  owners.reserve(2 + sides_[0].units.size() + sides_[1].units.size());
  for (const int side : side_order_) owners.push_back(&sides_[side].banner);
  for (const int side : side_order_) {
    for (Owner& unit : sides_[side].units) owners.push_back(&unit);
  }
  return owners;
}

void Battle::Settle() {
  while (true) {
    const int64_t revivals_before = coverage_.revivals;
    const Units dead = ReviveOrMarkDead();
    const bool anyone_down =
        !dead.empty() || coverage_.revivals > revivals_before;
    for (Owner* unit : dead) AnnounceDeath(*unit);
    const bool tried = TryLowHpAbilities();
    if (!anyone_down && !tried) break;
  }
  ReviewAuras();
  SetEnergyTimers();
}

// Returns the units that died.
Battle::Units Battle::ReviveOrMarkDead() {
  Units dead;
  for (Owner* unit : OwnerOrder()) {
    if (Stands(*unit) || unit->dead) continue;
    const int64_t revive_pct = Stat(*unit, kRevivePct);
    if (revive_pct > 0 && !unit->revived) {
      unit->revived = true;
      unit->hp = std::max<int64_t>(PercentOf(revive_pct, MaxHp(*unit)), 1);
      ++coverage_.revivals;
      continue;
    }
    unit->dead = true;
    unit->statuses.clear();
    unit->attack_timer.set = false;
    unit->recharge.set = false;
    unit->shield_expiry.set = false;
    for (HeldAbility& held : unit->abilities) held.timer.set = false;
    dead.push_back(unit);
  }
  return dead;
}

void Battle::AnnounceDeath(Owner& unit) {
  Owner* const killer = unit.killer->banner ? nullptr : unit.killer;
  if (killer != nullptr && killer->side != unit.side) {
    FireAll(*killer, v1::TRIGGER_KILL, &unit);
  }
  FireAll(unit, v1::TRIGGER_DEATH, killer);
  for (Owner* owner : OwnerOrder()) {
    FireAll(*owner,
            owner->side == unit.side ? v1::TRIGGER_ALLY_DEATH
                                     : v1::TRIGGER_ENEMY_DEATH,
            &unit);
  }
}

bool Battle::TryLowHpAbilities() {
  bool tried = false;
  for (Owner* unit : OwnerOrder()) {
    for (HeldAbility& held : unit->abilities) {
      if (held.ability->on() == v1::TRIGGER_LOW_HP && !held.low_hp_tried &&
          Stands(*unit) && HpAtMost(*unit, held.ability->hp_pct())) {
        held.low_hp_tried = true;
        tried = true;
        Fire(*unit, held);
      }
    }
  }
  return tried;
}

bool Battle::AnyoneStands(int side) const {
  return std::any_of(sides_[side].units.begin(), sides_[side].units.end(),
                     Stands);
}

bool Battle::BothSidesStand() const {
  return AnyoneStands(0) && AnyoneStands(1);
}

v1::BattleResult Battle::Result() const {
  v1::BattleResult result;
  for (const int side : {0, 1}) {
    v1::SideResult& out =
        side == 0 ? *result.mutable_side_a() : *result.mutable_side_b();
    for (const Owner& unit : sides_[side].units) {
      out.set_hp(out.hp() + unit.hp);
      if (unit.summoner != nullptr) continue;
      v1::UnitResult& placement = *out.add_units();
      placement.set_hp(static_cast<int32_t>(unit.hp));
      placement.set_attacks(unit.swings);
      placement.set_damage_dealt(unit.damage_dealt);
    }
  }

  const bool timed_out = BothSidesStand();
  result.set_end_reason(timed_out ? v1::END_REASON_TIME_LIMIT
                                  : v1::END_REASON_ELIMINATION);
  result.set_duration_ms(static_cast<int32_t>(timed_out ? time_limit_ : now_));

  // An eliminated side has no HP, so the totals decide eliminations too.
  const int64_t lead = result.side_a().hp() - result.side_b().hp();
  const bool hp_decides = !timed_out || setting_.rules().on_time_limit() ==
                                            v1::ON_TIME_LIMIT_HP_TOTAL;
  if (hp_decides && lead != 0) {
    result.set_outcome(lead > 0 ? v1::OUTCOME_A_WINS : v1::OUTCOME_B_WINS);
  } else {
    result.set_outcome(v1::OUTCOME_DRAW);
  }
  return result;
}

}  // namespace lanesim::reference
