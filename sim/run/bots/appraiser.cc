#include "sim/run/bots/appraiser.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "sim/base/fiber/pause.h"
#include "sim/catalog/placements.h"
#include "sim/engine/limits.h"
#include "sim/run/holdings.h"

namespace lanesim::run {
namespace {

// A unit is quick if its interval is at most this many typical intervals, and a
// timer is slow if its period is more than this many.
constexpr double kQuickIntervals = 0.75;
constexpr double kSlowTimerIntervals = 4.5;
// This damage rate is added to a unit's own, so that it can be divided by.
constexpr double kLeastDamageRate = 0.01;

template <typename T>
void BestFirst(std::vector<std::pair<double, T>>& list) {
  std::ranges::stable_sort(list, std::greater(), &std::pair<double, T>::first);
}

}  // namespace

Appraiser::Appraiser(const Rulebook& rules, BotWeights weights)
    : rules_(rules), weights_(weights), typical_(YardsticksOf(rules)) {
  fiber::PauseCounter pause(256);
  for (const v1::Unit& unit : rules.content().units()) {
    pause.Step();
    units_.push_back(FactorsOf(unit.abilities()));
  }
  for (const v1::Artifact& artifact : rules.content().artifacts()) {
    pause.Step();
    artifacts_.push_back(FactorsOf(artifact.abilities()));
  }
  for (const v1::Equipment& item : rules.content().equipment()) {
    pause.Step();
    equipment_indexes_[item.id()] = static_cast<int>(equipment_.size());
    equipment_.push_back(FactorsOf(item.abilities()));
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

Appraiser::UnitStats Appraiser::StatsOf(const v1::Placement& unit) const {
  const int32_t index = rules_.catalog().ids().units.Find(unit.unit());
  const v1::Unit& kind = rules_.content().units(index);
  const Factors& factors = units_[index];
  const double hp = kind.hp() * kStarHp[StarsOf(unit) - 1] + unit.bonus_hp();
  const double attack =
      kind.attack() * kStarAttack[StarsOf(unit) - 1] + unit.bonus_attack();
  return {hp * factors.hp / typical_.hp,
          attack * factors.attack * factors.speed * typical_.interval_ms /
              (typical_.attack * IntervalOf(rules_, kind)),
          &kind};
}

double Appraiser::Worth(const v1::Placement& unit) const {
  return Worth(StatsOf(unit));
}

double Appraiser::Worth(const UnitStats& stats) const {
  const bool quick =
      IntervalOf(rules_, *stats.kind) <= kQuickIntervals * typical_.interval_ms;
  return weights_.toughness * stats.hp +
         (quick ? std::max(weights_.speed, weights_.attack) : weights_.attack) *
             stats.damage_rate;
}

double Appraiser::Worth(v1::Ware ware, const std::string& id) const {
  if (ware == v1::WARE_EQUIPMENT)
    return 4 * Preference(equipment_[equipment_indexes_.at(id)]);
  // An artifact affects the whole deck.
  if (ware == v1::WARE_ARTIFACT)
    return 12 *
           Preference(artifacts_[rules_.catalog().ids().artifacts.Find(id)]);
  v1::Placement unit;
  unit.set_unit(id);
  return Worth(unit);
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
      const Factors& factors = equipment_[equipment_indexes_.at(*item)];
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

v1::Deck Appraiser::Arrangement(const v1::RunView& view, v1::Deck deck) const {
  std::vector<std::pair<double, std::pair<const v1::Placement*, UnitStats>>>
      units;
  units.reserve(engine::kMaxPlacements + view.bench_size());
  for (const v1::Placement* unit : OwnedUnits(view)) {
    const UnitStats stats = StatsOf(*unit);
    units.push_back({Worth(stats), {unit, stats}});
  }
  BestFirst(units);
  units.resize(std::min<size_t>(units.size(), BoardPlaces(rules_, view)));
  // The toughest units go first in each lane, where they take the hits.
  for (auto& [key, unit] : units)
    key = unit.second.hp / (kLeastDamageRate + unit.second.damage_rate);
  BestFirst(units);
  deck.Clear();
  std::vector<std::pair<double, v1::Placement*>> hitters;
  hitters.reserve(units.size());
  for (const auto& [key, chosen] : units) {
    const auto& [unit, stats] = chosen;
    v1::Placement& placed =
        *catalog::LanesOf(deck)[catalog::HomeLane(*stats.kind)]->Add();
    placed.set_unit(unit->unit());
    placed.set_stars(unit->stars());
    AddBonus(placed, unit->bonus_hp(), unit->bonus_attack());
    hitters.emplace_back(stats.damage_rate, &placed);
  }
  BestFirst(hitters);
  Equip(view, hitters, deck);

  std::vector<std::pair<double, const std::string*>> artifacts;
  for (const auto* list : {&view.deck().artifacts(), &view.spare_artifacts()}) {
    for (const std::string& id : *list)
      artifacts.emplace_back(Worth(v1::WARE_ARTIFACT, id), &id);
  }
  BestFirst(artifacts);
  artifacts.resize(
      std::min<size_t>(artifacts.size(), ArtifactSlots(rules_, view)));
  for (const auto& [worth, id] : artifacts) deck.add_artifacts(*id);
  return deck;
}

void Appraiser::Equip(
    const v1::RunView& view,
    const std::vector<std::pair<double, v1::Placement*>>& hitters,
    v1::Deck& deck) const {
  std::vector<std::pair<double, int>> items;
  items.reserve(engine::kSlotCount * engine::kMaxPlacements +
                view.spare_equipment_size());
  const auto add = [&](const std::string& id) {
    const int index = equipment_indexes_.at(id);
    items.emplace_back(Preference(equipment_[index]), index);
  };
  ForEachWornItem(view.deck(), add);
  std::ranges::for_each(view.spare_equipment(), add);
  BestFirst(items);

  // Armor is handed out in placement order, and other items to the hardest
  // hitters first.
  std::array<int, engine::kSlotCount> given = {};
  for (const auto& [worth, index] : items) {
    const v1::Equipment& item = rules_.content().equipment(index);
    const int slot = catalog::SlotIndexOf(item);
    const int rank = given[slot]++;
    if (rank >= std::ssize(hitters)) continue;
    v1::Placement& wearer = item.slot() == v1::SLOT_ARMOR
                                ? catalog::PlacementAt(deck, rank)
                                : *hitters[rank].second;
    *catalog::SlotsOf(wearer)[slot] = item.id();
  }
}

int Appraiser::MainAttacker(const v1::Deck& deck) const {
  std::vector<double> rates(catalog::PlacementCount(deck));
  for (int number = 0; double& rate : rates)
    rate = StatsOf(catalog::PlacementAt(deck, number++)).damage_rate;
  return static_cast<int>(std::ranges::max_element(rates) - rates.begin());
}

}  // namespace lanesim::run
