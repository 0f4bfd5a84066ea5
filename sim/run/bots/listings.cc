#include "sim/run/bots/listings.h"

#include <algorithm>
#include <vector>

#include "sim/base/fiber/pause.h"
#include "sim/catalog/ability_traits.h"
#include "sim/catalog/tactical.h"

namespace lanesim::run {
namespace {

// A timer is slow if its period is more than this many typical intervals.
constexpr double kSlowTimerIntervals = 4.5;

bool ChangesEnergy(v1::Action action) {
  return action == v1::ACTION_GIVE_ENERGY ||
         action == v1::ACTION_DRAIN_ENERGY ||
         action == v1::ACTION_STEAL_ENERGY || action == v1::ACTION_FREE_CAST;
}

bool ReactsToCasts(v1::Trigger on) {
  return on == v1::TRIGGER_ALLY_CAST || on == v1::TRIGGER_ENEMY_CAST;
}

// Returns whether the effect's worth depends on where its owner stands, on the
// stats of the units, or on their energy.
bool DependsOnDeck(const v1::Effect& effect) {
  return ChangesEnergy(effect.action()) ||
         effect.action() == v1::ACTION_EXECUTE ||
         catalog::SelectsByPosition(effect.to().who()) ||
         catalog::SelectsEnemyByStat(effect.to().who()) ||
         effect.inherits_stars() || effect.max_hp_pct() > 0 ||
         effect.missing_hp_pct() > 0 || effect.own_max_hp_pct() > 0 ||
         (effect.attack_pct() > 0 && effect.action() != v1::ACTION_DAMAGE);
}

bool IsSituational(const v1::Ability& ability,
                   const catalog::TacticalAbilities& tactical) {
  return tactical.Contains(ability) || ability.max_copies() > 0 ||
         ability.on() == v1::TRIGGER_ENERGY || ReactsToCasts(ability.on()) ||
         catalog::SelectsByPosition(ability.to().who()) ||
         std::ranges::any_of(ability.effects(), DependsOnDeck);
}

Factors PlainFactors(
    const Listings& listings,
    const google::protobuf::RepeatedPtrField<v1::Ability>& abilities) {
  Factors factors;
  for (const v1::Ability& ability : abilities) {
    // An ability counts for less if it reaches only some units.
    const double reach =
        ShareOfTime(ability) * (ability.to().has_filter() ? 0.5 : 1);
    listings.AddStats(ability.passive(), reach, factors);
    const bool slow =
        ability.every_ms() > kSlowTimerIntervals * listings.typical.interval_ms;
    if (!ability.has_passive()) factors.attack += reach * (slow ? 0.02 : 0.1);
  }
  factors.Clamp();
  return factors;
}

Threats ThreatsIn(const v1::Catalog& content) {
  Threats threats;
  // These leave out the casts that only spend all the energy, and list no cost.
  double priced = 0;
  double costs = 0;
  // A random unit is one of the playable ones, and wears one of the items.
  const auto add = [&](const auto& entry, double chance) {
    fiber::MayPause();
    for (const v1::Ability& ability : entry.abilities()) {
      const v1::Modifiers& passive = ability.passive();
      threats.cleave += chance * std::max(passive.cleave_pct(), 0) / 100;
      if (passive.back_first() > 0) threats.back_first += chance;
      if (catalog::HasCost(ability)) threats.casts += chance;
      if (ability.energy_cost() > 0) priced += chance;
      costs += chance * ability.energy_cost();
    }
  };
  const auto playable = static_cast<double>(
      std::ranges::count_if(content.units(), &v1::Unit::playable));
  for (const v1::Unit& unit : content.units()) {
    if (unit.playable()) add(unit, 1 / playable);
  }
  for (const v1::Equipment& item : content.equipment())
    add(item, 1.0 / content.equipment_size());
  for (const v1::Artifact& artifact : content.artifacts())
    add(artifact, 1.0 / content.artifacts_size());
  if (costs > 0) threats.cost = costs / priced;
  threats.back_first = std::min(threats.back_first, 1.0);
  threats.casts = std::min(threats.casts, 1.0);
  return threats;
}

}  // namespace

void Factors::Clamp() {
  for (double* factor : {&hp, &attack, &speed})
    *factor = std::max(*factor, 0.1);
}

double ShareOfTime(const v1::Ability& ability) {
  return (ability.conditions().empty() ? 1 : 0.5) *
         (ability.has_while_hp_at_most_pct() ? 0.3 : 1);
}

Listings::Listings(const Rulebook& rulebook)
    : rules(rulebook), typical(YardsticksOf(rulebook)) {
  const v1::Catalog& content = rules.content();
  const catalog::TacticalAbilities tactical(content);
  fiber::PauseCounter pause(256);
  const auto list = [&](const auto& entries, std::vector<Listing>& listed) {
    listed.reserve(entries.size());
    for (const auto& entry : entries) {
      pause.Step();
      const bool situational =
          std::ranges::any_of(entry.abilities(), [&](const v1::Ability& each) {
            return IsSituational(each, tactical);
          });
      any_situational |= situational;
      listed.push_back(
          situational
              ? Listing{.factors = {}, .situational = &entry.abilities()}
              : Listing{PlainFactors(*this, entry.abilities())});
    }
  };
  list(content.units(), units);
  list(content.equipment(), equipment);
  list(content.artifacts(), artifacts);
  list(content.perks(), perks);
  if (any_situational) threats = ThreatsIn(content);
}

void Listings::AddStats(const v1::Modifiers& modifiers, double share,
                        Factors& factors) const {
  factors.hp += share * (modifiers.hp() / typical.hp +
                         (modifiers.hp_pct() + modifiers.defense() +
                          modifiers.revive_pct() + modifiers.lifesteal_pct() +
                          modifiers.thorns_pct()) /
                             100.0);
  factors.attack += share * (modifiers.attack() / typical.attack +
                             (modifiers.area() > 0 ? 1.2 : 0) +
                             (modifiers.attack_pct() + modifiers.splash_pct() +
                              modifiers.pierce_pct() + modifiers.crit_pct()) /
                                 100.0);
  const double from_interval = -modifiers.interval_ms() / typical.interval_ms -
                               modifiers.interval_pct() / 70.0;
  const double at_floor =
      typical.interval_ms / rules.min_attack_interval_ms() - 1;
  factors.speed += share * (modifiers.extra_attack_pct() / 100.0 +
                            std::min(from_interval, at_floor));
}

}  // namespace lanesim::run
