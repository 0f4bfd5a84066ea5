// Implements "Energy" and "Casting" of docs/rules.md.

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "tests/reference/battle.h"
#include "tests/reference/stats.h"

namespace lanesim::reference {
namespace {

int64_t Price(const Owner& owner, const v1::Ability& ability) {
  if (ability.energy_cost() == 0) return 0;
  return std::max<int64_t>(
      Scaled(ability.energy_cost(), Total(owner, kEnergyCost),
             Total(owner, kEnergyCostPct)),
      1);
}

// Counts each kind of source that changes the owner's prices.
void CountPriceChanges(const Owner& owner, Coverage& coverage) {
  auto& counts = coverage.mechanics;
  for (const Modifier name : {kEnergyCost, kEnergyCostPct}) {
    if (owner.passives[name] != 0) ++counts["a price under a passive"];
    if (AuraTotal(owner, name) != 0) ++counts["a price under an aura"];
    if (StatusTotal(owner, name) != 0) ++counts["a price under a status"];
    if (Total(owner, name) != SteadyTotal(owner, name))
      ++counts["a price under a conditional passive"];
  }
}

}  // namespace

bool Battle::HasCost(const v1::Ability& ability) {
  return ability.energy_cost() != 0 || ability.spends_all_energy();
}

bool Battle::CanPay(const Owner& owner, const v1::Ability& ability) {
  return HasPool(owner) &&
         (owner.free_casts > 0 || owner.energy >= Price(owner, ability));
}

// Returns the energy that counts as spent. The owner must be able to pay.
int64_t Battle::Pay(Owner& owner, const v1::Ability& ability) {
  ++coverage_.casts[ability.on()];
  if (owner.kind == nullptr || owner.kind->energy().max() == 0)
    CountMechanic("a cast from a pool that is not listed");
  if (ability.energy_cost() != 0) CountPriceChanges(owner, coverage_);

  int64_t spent = Price(owner, ability);
  if (ability.spends_all_energy() && owner.energy > spent) {
    CountMechanic("a cast of all energy");
    spent = owner.energy;
  }
  if (owner.free_casts > 0) {
    CountMechanic("a free cast");
    --owner.free_casts;
  } else {
    owner.energy -= spent;
  }
  return std::min<int64_t>(spent, 1'000);
}

// Returns the change that the pool took, and counts `mechanic` unless that is
// 0. A unit that does not stand keeps the energy that it has.
int64_t Battle::ChangeEnergy(Owner& unit, int64_t change,
                             std::string_view mechanic) {
  if (change == 0 || !Stands(unit)) return 0;
  const int64_t before = unit.energy;
  unit.energy = std::clamp<int64_t>(before + change, 0, Stat(unit, kEnergyMax));
  if (unit.energy != before) CountMechanic(mechanic);
  return unit.energy - before;
}

void Battle::SetRecharge(Owner& unit) {
  SetTimer(unit.recharge, std::max(now_, unit.skill_hold) + 1'000);
}

void Battle::SetEnergyTimers() {
  if (!has_pools_) return;
  for (Owner* owner : OwnerOrder()) {
    for (HeldAbility& held : owner->abilities) {
      if (held.ability->on() != v1::TRIGGER_ENERGY || held.timer.set ||
          !Stands(*owner) || !HasUsesLeft(held) ||
          !CanPay(*owner, *held.ability)) {
        continue;
      }
      const int64_t rested =
          owner->last_energy_use ? *owner->last_energy_use + 100 : 0;
      if (rested > now_) CountMechanic("a cast that waits for the last");
      if (owner->skill_hold > now_)
        CountMechanic("a cast that waits for a hold");
      SetTimer(held.timer, std::max({now_, owner->skill_hold, rested}));
    }
  }
}

}  // namespace lanesim::reference
