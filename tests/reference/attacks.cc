// Implements "Attacks and damage" of docs/rules.md.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "tests/reference/battle.h"
#include "tests/reference/stats.h"

namespace lanesim::reference {
namespace {

// Returns null if the lane has nobody in `line`.
Owner* FirstInLane(const std::vector<Owner*>& line, v1::Lane lane) {
  for (Owner* unit : line) {
    if (unit->lane == lane) return unit;
  }
  return nullptr;
}

}  // namespace

void Battle::RunAttack(Owner& attacker) {
  const auto [target, dodged] = Swing(attacker);
  ChangeEnergy(attacker, Total(attacker, kEnergyPerAttack),
               "energy from an attack");
  FireAll(attacker, v1::TRIGGER_ATTACK, &target);
  if (!dodged) {
    ChangeEnergy(target, Total(target, kEnergyPerHit), "energy from a hit");
    FireAll(target, v1::TRIGGER_HIT, &attacker);
  }
  Settle();
  if (Stands(attacker) && AnyoneStands(1 - attacker.side) &&
      sides_[attacker.side].dice.Roll(Stat(attacker, kExtraAttackPct),
                                      attacker.extra_attack_counter)) {
    Swing(attacker);
    Settle();
  }
}

Owner& Battle::ChooseTarget(const Owner& attacker, const Units& line) {
  const auto first_of = [&](const Units& units) {
    return IsOn(attacker, kBackFirst) ? FirstInLane(units, units.back()->lane)
                                      : units.front();
  };
  Units taunting;
  for (Owner* enemy : line) {
    if (IsOn(*enemy, kTaunt)) taunting.push_back(enemy);
  }
  if (taunting.empty()) return *first_of(line);
  if (first_of(taunting) != first_of(line)) CountMechanic("a drawn swing");
  return *first_of(taunting);
}

bool Battle::Dodges(Owner& unit) {
  const int64_t percent = Stat(unit, kDodgePct);
  if (!sides_[unit.side].dice.Roll(percent, unit.dodge_counter)) return false;
  if (percent < 100) {
    CountMechanic(setting_.rules().chance() == v1::CHANCE_COUNTER
                      ? "a dodge by the counter"
                      : "a dodge by the seed");
  }
  return true;
}

// Returns what one enemy gets from a swing at `target`, apart from pierce.
int64_t Battle::RawDamage(const Owner& attacker, const Owner& target,
                          const Owner& enemy, int64_t power) {
  if (&enemy == &target)
    return power + PercentOf(Stat(attacker, kMaxHpDamagePct), MaxHp(enemy));
  int64_t raw = PercentOf(Stat(attacker, kSplashPct), power);
  if (IsOn(attacker, kArea)) raw += power;
  if (enemy.lane == target.lane) {
    const int64_t cleaved = PercentOf(Stat(attacker, kCleavePct), power);
    if (cleaved > 0) CountMechanic("a cleave");
    raw += cleaved;
  }
  return raw;
}

Battle::SwingOutcome Battle::Swing(Owner& attacker) {
  const Units line = LineOrder(1 - attacker.side);
  Owner* const target = &ChooseTarget(attacker, line);

  int64_t power = Attack(attacker);
  if (attacker.swings < Stat(attacker, kOpeningCrits) ||
      sides_[attacker.side].dice.Roll(Stat(attacker, kCritPct),
                                      attacker.crit_counter)) {
    power *= 2;
  }
  ++attacker.swings;
  ++coverage_.swings;

  struct Blow {
    Owner* enemy;
    int64_t raw = 0;
    int64_t lost = 0;
  };
  std::vector<Blow> blows;
  const Owner* const pierced = FirstInLane(line, v1::LANE_BACK);
  for (Owner* enemy : line) {
    int64_t raw = RawDamage(attacker, *target, *enemy, power);
    if (enemy == pierced) raw += PercentOf(Stat(attacker, kPiercePct), power);
    // Dealing 0 would change nothing, and nobody rolls to dodge it.
    if (raw > 0) blows.push_back({enemy, raw});
  }

  int64_t all_lost = 0;
  SwingOutcome outcome = {.target = *target};
  for (Blow& blow : blows) {
    if (Dodges(*blow.enemy)) {
      if (blow.enemy == target) outcome.target_dodged = true;
      continue;
    }
    blow.lost =
        Deal(attacker, *blow.enemy, blow.raw, IsOn(attacker, kTrueDamage));
    all_lost += blow.lost;
  }
  Heal(attacker, PercentOf(Stat(attacker, kLifestealPct), all_lost));
  for (const Blow& blow : blows) {
    if (!Stands(attacker)) break;
    Deal(*blow.enemy, attacker,
         PercentOf(Stat(*blow.enemy, kThornsPct), blow.lost),
         /*ignores_defense=*/true);
  }
  return outcome;
}

// Deals damage to `unit`, which must be standing, and returns the HP it lost.
int64_t Battle::Deal(Owner& source, Owner& unit, int64_t raw,
                     bool ignores_defense) {
  int64_t damage =
      ignores_defense ? raw : PercentOf(100 - Stat(unit, kDefense), raw);
  if (const int64_t cap_pct = Stat(unit, kHitCapPct); cap_pct > 0) {
    const int64_t cap =
        std::max<int64_t>(PercentOf(100 - cap_pct, MaxHp(unit)), 1);
    if (damage > cap) CountMechanic("a capped hit");
    damage = std::min(damage, cap);
  }
  for (int64_t* shield : {&unit.timed_shield, &unit.lasting_shield}) {
    const int64_t absorbed = std::min(*shield, damage);
    *shield -= absorbed;
    damage -= absorbed;
  }
  const int64_t lost =
      std::min(damage, IsOn(unit, kUndying) ? unit.hp - 1 : unit.hp);
  LoseHp(source, unit, lost);
  return lost;
}

void Battle::LoseHp(Owner& source, Owner& unit, int64_t lost) {
  unit.hp -= lost;
  if (unit.hp == 0) unit.killer = &source;

  if (source.side != unit.side) {
    Owner* credited = &source;
    while (credited->summoner != nullptr) credited = credited->summoner;
    credited->damage_dealt += lost;
  }
}

void Battle::Heal(Owner& unit, int64_t amount) {
  unit.hp = std::min(unit.hp + amount, MaxHp(unit));
}

}  // namespace lanesim::reference
