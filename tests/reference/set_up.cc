#include "tests/reference/set_up.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tests/reference/position.h"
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
  return {.stars = stars,
          .base_hp = PercentOf(kHpPercent[stars - 1], listed.hp()),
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
    unit.passives[kEnergyMax] = kind.energy().max();
    unit.passives[kEnergyStart] = kind.energy().start();
    unit.passives[kEnergyPerSecond] = kind.energy().per_second();
    unit.passives[kEnergyPerAttack] = kind.energy().per_attack();
    unit.passives[kEnergyPerHit] = kind.energy().per_hit();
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

void FillBanner(const Setting& setting, const v1::Deck& deck, Lineup& lineup) {
  const v1::Catalog& catalog = setting.catalog();
  Owner& banner = lineup.banner;
  banner.banner = true;
  if (!setting.rules().disable_synergies()) {
    for (const v1::Synergy& synergy : catalog.synergies()) {
      if (std::ranges::count(deck.without_synergies(), synergy.id()) == 0)
        TakeAbilities(synergy, banner);
    }
  }
  for (const std::string& id : setting.rules().terrain()) {
    TakeAbilities(ById(catalog.terrain(), id), banner);
  }
  std::map<std::string, int> copies;
  for (const std::string& id : deck.artifacts()) {
    const v1::Artifact& artifact = ById(catalog.artifacts(), id);
    if (artifact.max_copies() == 0 || ++copies[id] <= artifact.max_copies()) {
      TakeAbilities(artifact, banner);
    } else {
      lineup.mechanics.emplace_back("an artifact too many");
    }
  }
  for (const v1::DeckPerk& held : deck.perks()) {
    if (held.level() > 1) lineup.mechanics.emplace_back("a grown perk");
    TakeAbilities(setting.PerkAt(held.perk(), std::max(held.level(), 1)),
                  banner);
  }
  for (const v1::DeckOrder& plan : deck.orders()) {
    banner.orders.push_back(
        {.order = &ById(catalog.orders(), plan.order()), .plan = plan});
  }
  banner.supply = catalog.order_rules().supply();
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

// Returns the units that the passive's selector chooses.
std::vector<Owner*> Receivers(const Setting& setting, Lineup& lineup,
                              Owner& owner, const v1::Selector& to) {
  std::vector<Owner*> units;
  units.reserve(lineup.units.size());
  for (Owner& unit : lineup.units) units.push_back(&unit);
  if (IsByPosition(to.who())) units = ByPosition(units, owner, to.who());
  std::erase_if(units, [&](const Owner* unit) {
    return (to.who() == v1::WHO_SELF && unit != &owner) ||
           !Matches(setting, *unit, to.filter());
  });
  if (IsByPosition(to.who()) && !units.empty())
    lineup.mechanics.emplace_back("a passive by position");
  return units;
}

// Checks the conditions of the abilities whose ReadsAStat is `stat_readers`. It
// drops the ones that fail, sets the auras aside, and returns the remaining
// passives, unapplied.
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
      if (ability.aura()) {
        owner->given_auras.push_back(&ability);
        continue;
      }
      for (Owner* unit : Receivers(setting, lineup, *owner, ability.to())) {
        grants.push_back({&ability, unit});
      }
    }
    owner->abilities = std::move(kept);
  }
  return grants;
}

void ApplyPassives(const Setting& setting, Lineup& lineup) {
  // Passives that depend on HP must not count before set-up is over.
  std::vector<Grant> conditional;
  std::map<std::pair<const v1::Ability*, const Owner*>, int> copies;
  for (const bool stat_readers : {false, true}) {
    for (const Grant& grant : Judge(setting, stat_readers, lineup)) {
      const int most = grant.passive->max_copies();
      // The copies of a passive to `self` are counted for the whole side.
      const bool to_self = grant.passive->to().who() == v1::WHO_SELF;
      const Owner* counted_on = to_self ? &lineup.banner : grant.unit;
      if (most != 0 && ++copies[{grant.passive, counted_on}] > most) {
        lineup.mechanics.emplace_back(to_self ? "a passive to self too many"
                                              : "a passive too many");
        continue;
      }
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
  for (Owner& unit : lineup.units) {
    unit.hp = MaxHp(unit);
    unit.energy = std::min(Stat(unit, kEnergyStart), Stat(unit, kEnergyMax));
  }
}

}  // namespace

Lineup SetUp(const Setting& setting, const v1::Deck& deck) {
  Lineup lineup;
  FillBanner(setting, deck, lineup);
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

Owner SetUpSummon(const Setting& setting, const std::string& id, v1::Lane lane,
                  int stars) {
  v1::Placement placement;
  placement.set_unit(id);
  placement.set_stars(stars);
  Lineup alone = {.units = {Placed(setting.catalog(), placement, lane)}};
  std::erase_if(alone.units[0].abilities, [](const HeldAbility& held) {
    const v1::Ability& ability = *held.ability;
    return !ability.conditions().empty() ||
           (ability.has_passive() && !ability.aura() &&
            (ability.to().who() != v1::WHO_SELF || ability.max_copies() != 0));
  });
  ApplyPassives(setting, alone);
  return alone.units[0];
}

}  // namespace lanesim::reference
