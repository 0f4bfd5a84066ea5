#include "tests/reference/set_up.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tests/reference/stats.h"

namespace lanesim::reference {
namespace {

template <typename Entry>
void TakeAbilities(const Entry& entry, Owner& owner) {
  for (const v1::Ability& ability : entry.abilities()) {
    owner.abilities.push_back({.ability = &ability});
  }
}

// `listed` is a v1::Unit or a v1::CustomUnit.
template <typename Listed>
Owner WithBaseStats(const Listed& listed, int stars) {
  constexpr std::array<int, 3> kHpPercent = {100, 180, 324};
  constexpr std::array<int, 3> kAttackPercent = {100, 150, 225};
  return {.base_hp = PercentOf(kHpPercent[stars - 1], listed.hp()),
          .base_attack = PercentOf(kAttackPercent[stars - 1], listed.attack()),
          .base_interval = listed.interval_ms()};
}

Owner Placed(const v1::Catalog& catalog, const v1::Placement& placement,
             v1::Lane lane) {
  const int stars = std::max(placement.stars(), 1);
  Owner unit;
  if (placement.has_custom()) {
    unit = WithBaseStats(placement.custom(), stars);
  } else {
    const v1::Unit& kind = ById(catalog.units(), placement.unit());
    unit = WithBaseStats(kind, stars);
    unit.kind = &kind;
    TakeAbilities(kind, unit);
  }
  unit.lane = lane;
  unit.passives[kHp] = placement.bonus_hp();
  unit.passives[kAttack] = placement.bonus_attack();
  for (const std::string& id :
       {placement.weapon(), placement.armor(), placement.accessory()}) {
    if (!id.empty()) TakeAbilities(ById(catalog.equipment(), id), unit);
  }
  return unit;
}

Owner Banner(const Setting& setting, const v1::Deck& deck) {
  const v1::Catalog& catalog = setting.catalog();
  Owner banner = {.banner = true};
  if (!setting.rules().disable_synergies()) {
    for (const v1::Synergy& synergy : catalog.synergies()) {
      if (std::ranges::count(deck.without_synergies(), synergy.id()) == 0)
        TakeAbilities(synergy, banner);
    }
  }
  for (const std::string& id : setting.rules().terrain()) {
    TakeAbilities(ById(catalog.terrain(), id), banner);
  }
  for (const std::string& id : deck.artifacts()) {
    TakeAbilities(ById(catalog.artifacts(), id), banner);
  }
  for (const v1::DeckPerk& held : deck.perks()) {
    TakeAbilities(setting.PerkAt(held.perk(), std::max(held.level(), 1)),
                  banner);
  }
  for (const v1::DeckOrder& plan : deck.orders()) {
    banner.orders.push_back(
        {.order = &ById(catalog.orders(), plan.order()), .plan = plan});
  }
  banner.supply = catalog.order_rules().supply();
  return banner;
}

bool ReadsAStat(const v1::Ability& ability) {
  for (const v1::Condition& condition : ability.conditions()) {
    if (condition.has_total_hp() ||
        condition.count().has_interval_at_most_ms()) {
      return true;
    }
  }
  return ability.to().filter().has_interval_at_most_ms();
}

bool ConditionHolds(const Setting& setting, const Lineup& lineup,
                    const Owner& owner, const v1::Condition& condition) {
  if (condition.has_own_lane()) return owner.lane == condition.own_lane();
  int64_t count = 0;
  int64_t total_hp = 0;
  std::set<v1::Grade> grades;
  for (const Owner& unit : lineup.units) {
    if (Matches(setting, unit, condition.count())) ++count;
    if (Matches(setting, unit, condition.total_hp())) total_hp += MaxHp(unit);
    if (unit.kind != nullptr) grades.insert(unit.kind->grade());
  }
  grades.erase(v1::GRADE_UNSPECIFIED);
  if (condition.has_count()) return count >= condition.at_least();
  if (condition.has_total_hp()) return total_hp >= condition.at_least();
  return std::ssize(grades) >= condition.distinct_grades();
}

std::vector<Owner*> OwnersOf(Lineup& lineup) {
  std::vector<Owner*> owners = {&lineup.banner};
  for (Owner& unit : lineup.units) owners.push_back(&unit);
  return owners;
}

// A passive, and one unit that it goes to.
struct Grant {
  const v1::Ability* passive;
  Owner* unit;
};

// Checks the conditions of the abilities whose ReadsAStat is `stat_readers`. It
// drops the ones that fail, and returns the remaining passives, unapplied.
std::vector<Grant> Judge(const Setting& setting, bool stat_readers,
                         Lineup& lineup) {
  std::vector<Grant> grants;
  for (Owner* owner : OwnersOf(lineup)) {
    std::vector<HeldAbility> kept;
    for (const HeldAbility& held : owner->abilities) {
      const v1::Ability& ability = *held.ability;
      if (ReadsAStat(ability) != stat_readers) {
        kept.push_back(held);
        continue;
      }
      const auto holds = [&](const v1::Condition& condition) {
        return ConditionHolds(setting, lineup, *owner, condition);
      };
      if (!std::all_of(ability.conditions().begin(), ability.conditions().end(),
                       holds)) {
        continue;
      }
      if (!ability.has_passive()) {
        kept.push_back(held);
        continue;
      }
      for (Owner& unit : lineup.units) {
        if ((ability.to().who() == v1::WHO_ALLIES || &unit == owner) &&
            Matches(setting, unit, ability.to().filter())) {
          grants.push_back({&ability, &unit});
        }
      }
    }
    owner->abilities = std::move(kept);
  }
  return grants;
}

void ApplyPassives(const Setting& setting, Lineup& lineup) {
  // Passives that depend on HP must not count before set-up is over.
  std::vector<Grant> conditional;
  for (const bool stat_readers : {false, true}) {
    for (const Grant& grant : Judge(setting, stat_readers, lineup)) {
      if (grant.passive->has_while_hp_at_most_pct()) {
        conditional.push_back(grant);
        continue;
      }
      for (int name = 0; name < kModifierCount; ++name) {
        grant.unit->passives[name] +=
            ValueOf(grant.passive->passive(), static_cast<Modifier>(name));
      }
    }
  }
  for (const Grant& grant : conditional) {
    grant.unit->conditional_passives.push_back(grant.passive);
  }
  for (Owner& unit : lineup.units) unit.hp = MaxHp(unit);
}

}  // namespace

Lineup SetUp(const Setting& setting, const v1::Deck& deck) {
  Lineup lineup = {.banner = Banner(setting, deck)};
  const auto place = [&](const auto& placements, v1::Lane lane) {
    for (const v1::Placement& placement : placements) {
      lineup.units.push_back(Placed(setting.catalog(), placement, lane));
    }
  };
  place(deck.front(), v1::LANE_FRONT);
  place(deck.mid(), v1::LANE_MID);
  place(deck.back(), v1::LANE_BACK);
  ApplyPassives(setting, lineup);
  return lineup;
}

Owner SetUpSummon(const Setting& setting, const std::string& id,
                  v1::Lane lane) {
  v1::Placement placement;
  placement.set_unit(id);
  Lineup alone = {.units = {Placed(setting.catalog(), placement, lane)}};
  std::erase_if(alone.units[0].abilities, [](const HeldAbility& held) {
    return !held.ability->conditions().empty() ||
           held.ability->to().who() == v1::WHO_ALLIES;
  });
  ApplyPassives(setting, alone);
  return alone.units[0];
}

}  // namespace lanesim::reference
