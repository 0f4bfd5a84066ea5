#include "sim/run/bots/appraiser.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "sim/base/fiber/pause.h"
#include "sim/catalog/placements.h"
#include "sim/engine/limits.h"
#include "sim/run/bots/ranking.h"
#include "sim/run/holdings.h"

namespace lanesim::run {
namespace {

// A unit is quick if its interval is at most this many typical intervals, and a
// timer is slow if its period is more than this many.
constexpr double kQuickIntervals = 0.75;
constexpr double kSlowTimerIntervals = 4.5;
// This damage rate is added to a unit's own, so that it can be divided by.
constexpr double kLeastDamageRate = 0.01;

constexpr size_t kArmorSlot = v1::SLOT_ARMOR - v1::SLOT_WEAPON;

}  // namespace

Appraiser::Appraiser(const Rulebook& rules, BotWeights weights)
    : rules_(rules), weights_(weights), typical_(YardsticksOf(rules)) {
  fiber::PauseCounter pause(256);
  for (const v1::Unit& unit : rules.content().units()) {
    pause.Step();
    units_.push_back(
        {.factors = FactorsOf(unit.abilities()),
         .hp = static_cast<double>(unit.hp()),
         .attack = static_cast<double>(unit.attack()),
         .interval_ms = IntervalOf(rules, unit),
         .home = static_cast<engine::Lane>(catalog::HomeLane(unit))});
  }
  for (const v1::Artifact& artifact : rules.content().artifacts()) {
    pause.Step();
    artifacts_.push_back(FactorsOf(artifact.abilities()));
  }
  for (const v1::Equipment& item : rules.content().equipment()) {
    pause.Step();
    const Factors factors = FactorsOf(item.abilities());
    equipment_.push_back(
        {factors, Preference(factors), catalog::SlotIndexOf(item)});
  }
}

Appraiser::Factors Appraiser::FactorsOf(
    const google::protobuf::RepeatedPtrField<v1::Ability>& abilities) const {
  Factors factors;
  for (const v1::Ability& ability : abilities) {
    // An ability counts for less if it is conditional or reaches only some
    // units.
    const double reach = (ability.conditions().empty() ? 1 : 0.5) *
                         (ability.to().has_filter() ? 0.5 : 1) *
                         (ability.has_while_hp_at_most_pct() ? 0.3 : 1);
    const v1::Modifiers& passive = ability.passive();
    factors.hp +=
        reach * (passive.hp() / typical_.hp +
                 (passive.hp_pct() + passive.defense() + passive.revive_pct() +
                  passive.lifesteal_pct() + passive.thorns_pct()) /
                     100.0);
    factors.attack += reach * (passive.attack() / typical_.attack +
                               (passive.area() > 0 ? 1.2 : 0) +
                               (passive.attack_pct() + passive.splash_pct() +
                                passive.pierce_pct() + passive.crit_pct()) /
                                   100.0);
    factors.speed += reach * SpeedGain(passive);
    const bool slow =
        ability.every_ms() > kSlowTimerIntervals * typical_.interval_ms;
    if (!ability.has_passive()) factors.attack += reach * (slow ? 0.02 : 0.1);
  }
  for (double* factor : {&factors.hp, &factors.attack, &factors.speed})
    *factor = std::max(*factor, 0.1);
  return factors;
}

double Appraiser::SpeedGain(const v1::Modifiers& passive) const {
  const double from_interval = -passive.interval_ms() / typical_.interval_ms -
                               passive.interval_pct() / 70.0;
  const double at_floor =
      typical_.interval_ms / rules_.min_attack_interval_ms() - 1;
  return passive.extra_attack_pct() / 100.0 + std::min(from_interval, at_floor);
}

double Appraiser::Preference(const Factors& factors) const {
  return weights_.toughness * (factors.hp - 1) +
         weights_.attack * (factors.attack - 1) +
         weights_.speed * (factors.speed - 1);
}

// An artifact affects the whole deck.
double Appraiser::ArtifactWorth(int32_t artifact) const {
  return 12 * Preference(artifacts_[artifact]);
}

Appraiser::UnitStats Appraiser::StatsOf(const v1::Placement& unit,
                                        int32_t kind) const {
  const UnitKind& listed = units_[kind];
  const Factors& factors = listed.factors;
  const double hp = listed.hp * kStarHp[StarsOf(unit) - 1] + unit.bonus_hp();
  const double attack =
      listed.attack * kStarAttack[StarsOf(unit) - 1] + unit.bonus_attack();
  return {hp * factors.hp / typical_.hp,
          attack * factors.attack * factors.speed * typical_.interval_ms /
              (typical_.attack * listed.interval_ms),
          listed.interval_ms <= kQuickIntervals * typical_.interval_ms};
}

Appraiser::UnitStats Appraiser::StatsOf(const v1::Placement& unit) const {
  return StatsOf(unit, rules_.catalog().ids().units.Find(unit.unit()));
}

double Appraiser::Worth(const v1::Placement& unit) const {
  return Worth(StatsOf(unit));
}

double Appraiser::Worth(const UnitStats& stats) const {
  return weights_.toughness * stats.hp +
         (stats.quick ? std::max(weights_.speed, weights_.attack)
                      : weights_.attack) *
             stats.damage_rate;
}

double Appraiser::Worth(v1::Ware ware, const std::string& id) const {
  const catalog::Ids& ids = rules_.catalog().ids();
  if (ware == v1::WARE_EQUIPMENT)
    return 4 * equipment_[rules_.EquipmentIndex(id)].preference;
  if (ware == v1::WARE_ARTIFACT) return ArtifactWorth(ids.artifacts.Find(id));
  return Worth(StatsOf(v1::Placement::default_instance(), ids.units.Find(id)));
}

double Appraiser::WorthOfPerk(const v1::Perk& perk,
                              const v1::Deck& deck) const {
  const bool held =
      std::ranges::count(deck.perks(), perk.id(), &v1::DeckPerk::perk) > 0;
  return (Preference(FactorsOf(perk.abilities())) + 0.06 * perk.tier()) *
         (held ? perk.growth_pct() / 100.0 : 1) *
         (absl::c_linear_search(perk.tags(), weights_.tag) ? 2 : 1);
}

double Appraiser::Strength(const v1::Deck& deck) const {
  UnitStats side;
  for (int number = 0; number < catalog::PlacementCount(deck); ++number) {
    const v1::Placement& unit = catalog::PlacementAt(deck, number);
    UnitStats stats = StatsOf(unit);
    for (const std::string* item : catalog::SlotsOf(unit)) {
      if (item->empty()) continue;
      const Factors& factors = equipment_[rules_.EquipmentIndex(*item)].factors;
      stats.hp *= factors.hp;
      stats.damage_rate *= factors.attack * factors.speed;
    }
    side.hp += stats.hp;
    side.damage_rate += stats.damage_rate;
  }
  double strength = side.hp * side.damage_rate;
  for (const std::string& id : deck.artifacts()) {
    // Only an artifact's first copy counts, since copies soon hit a cap.
    if (&*std::ranges::find(deck.artifacts(), id) != &id) continue;
    const Factors& factors =
        artifacts_[rules_.catalog().ids().artifacts.Find(id)];
    strength *= factors.hp * factors.attack * factors.speed;
  }
  for (const v1::DeckPerk& perk : deck.perks())
    strength *= 1.06 + 0.06 * perk.level();
  return strength;
}

Formation Appraiser::Arrangement(const Belongings& belongings) const {
  Ranking<const Belongings::Unit*> chosen(belongings.places);
  for (const Belongings::Unit& unit : belongings.units)
    chosen.Add(Worth(StatsOf(*unit.owned, unit.kind)), &unit);

  // The toughest units go first in each lane, where they take the hits.
  Ranking<std::pair<const Belongings::Unit*, double>> toughest;
  std::array<int, engine::kLaneCount> next_number = {};
  for (const Belongings::Unit* unit : chosen.best()) {
    const UnitStats stats = StatsOf(*unit->owned, unit->kind);
    toughest.Add(stats.hp / (kLeastDamageRate + stats.damage_rate),
                 {unit, stats.damage_rate});
    ++next_number[static_cast<size_t>(units_[unit->kind].home)];
  }
  std::exclusive_scan(next_number.begin(), next_number.end(),
                      next_number.begin(), 0);

  Formation formation;
  engine::Deck& deck = formation.deck;
  Ranking<int> hitters;
  for (const auto& [unit, damage_rate] : toughest.best()) {
    const engine::Lane lane = units_[unit->kind].home;
    const int number = next_number[static_cast<size_t>(lane)]++;
    formation.owned[number] = unit->owned;
    deck.placements[number] = {.lane = lane,
                               .unit = unit->kind,
                               .stars = StarsOf(*unit->owned),
                               .bonus_hp = unit->owned->bonus_hp(),
                               .bonus_attack = unit->owned->bonus_attack()};
    ++deck.placement_count;
    hitters.Add(damage_rate, number);
  }
  rules_.lane_limit().Fit(deck);
  Equip(belongings.equipment, hitters.best(), deck);

  Ranking<int32_t> artifacts(belongings.artifact_slots);
  for (const int32_t artifact : belongings.artifacts)
    artifacts.Add(ArtifactWorth(artifact), artifact);
  for (const int32_t artifact : artifacts.best())
    deck.artifacts[deck.artifact_count++] = artifact;
  return formation;
}

void Appraiser::Equip(std::span<const int32_t> items,
                      std::span<const int> hitters, engine::Deck& deck) const {
  const Ranking<int32_t> none(deck.placement_count);
  std::array<Ranking<int32_t>, engine::kSlotCount> by_slot = {none, none, none};
  for (const int32_t item : items)
    by_slot[equipment_[item].slot].Add(equipment_[item].preference, item);
  // Armor is handed out in placement order, and other items to the hardest
  // hitters first.
  for (size_t slot = 0; slot < by_slot.size(); ++slot) {
    for (int rank = 0; const int32_t item : by_slot[slot].best()) {
      deck.placements[slot == kArmorSlot ? rank : hitters[rank]]
          .equipment[slot] = item;
      ++rank;
    }
  }
}

int Appraiser::MainAttacker(const v1::Deck& deck) const {
  std::vector<double> rates(catalog::PlacementCount(deck));
  for (int number = 0; double& rate : rates)
    rate = StatsOf(catalog::PlacementAt(deck, number++)).damage_rate;
  return static_cast<int>(std::ranges::max_element(rates) - rates.begin());
}

}  // namespace lanesim::run
