#include "sim/run/bots/appraiser.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "sim/base/fiber/pause.h"
#include "sim/catalog/placements.h"
#include "sim/engine/limits.h"
#include "sim/run/bots/ranking.h"
#include "sim/run/bots/situational.h"
#include "sim/run/holdings.h"
#include "sim/run/useful_copies.h"

namespace lanesim::run {
namespace {

// A unit is quick if its interval is at most this many typical intervals.
constexpr double kQuickIntervals = 0.75;
// These turn a preference into a worth. An artifact affects the whole deck.
constexpr double kEquipmentWeight = 4;
constexpr double kArtifactWeight = 12;
// This damage rate is added to a unit's own, so that it can be divided by.
constexpr double kLeastDamageRate = 0.01;

constexpr size_t kArmorSlot = v1::SLOT_ARMOR - v1::SLOT_WEAPON;

}  // namespace

Appraiser::Appraiser(std::shared_ptr<const CatalogRatings> ratings,
                     BotWeights weights)
    : ratings_(std::move(ratings)),
      listings_(ratings_->listings),
      rules_(listings_.rules),
      weights_(weights) {
  fiber::PauseCounter pause(256);
  units_.reserve(listings_.units.size());
  for (int32_t index = 0; const v1::Unit& unit : rules_.content().units()) {
    pause.Step();
    units_.push_back(
        {.factors = listings_.units[index++].factors,
         .hp = static_cast<double>(unit.hp()),
         .attack = static_cast<double>(unit.attack()),
         .interval_ms = IntervalOf(rules_, unit),
         .home = static_cast<engine::Lane>(catalog::HomeLane(unit))});
  }
  for (int32_t index = 0;
       const v1::Equipment& item : rules_.content().equipment()) {
    pause.Step();
    equipment_.push_back({Preference(listings_.equipment[index++].factors),
                          catalog::SlotIndexOf(item)});
  }
}

double Appraiser::Preference(const Factors& factors) const {
  return weights_.toughness * (factors.hp - 1) +
         weights_.attack * (factors.attack - 1) +
         weights_.speed * (factors.speed - 1);
}

double Appraiser::Preference(double gain) const {
  return gain * (weights_.toughness + weights_.attack + weights_.speed) / 3;
}

bool Appraiser::NeedsDeck(int32_t artifact) const {
  return listings_.artifacts[artifact].situational != nullptr ||
         rules_.content().artifacts(artifact).max_copies() > 0;
}

double Appraiser::PlainArtifactWorth(int32_t artifact) const {
  return kArtifactWeight * Preference(listings_.artifacts[artifact].factors);
}

double Appraiser::ArtifactWorth(int32_t artifact, engine::Deck deck,
                                std::span<const int32_t> others) const {
  if (std::ranges::count(others, artifact) >=
      UsefulCopies(rules_.catalog().content().artifacts[artifact]))
    return 0;
  if (listings_.artifacts[artifact].situational == nullptr)
    return PlainArtifactWorth(artifact);
  deck.artifact_count =
      std::min(static_cast<int>(others.size()), engine::kMaxArtifacts - 1);
  std::ranges::copy(others.first(deck.artifact_count), deck.artifacts.begin());
  engine::Deck with = deck;
  with.artifacts[with.artifact_count++] = artifact;
  return kArtifactWeight * Preference(DeckGain(listings_, with, deck));
}

double Appraiser::ArtifactWorth(int32_t artifact, const v1::Deck& deck,
                                bool held) const {
  if (!NeedsDeck(artifact)) return PlainArtifactWorth(artifact);
  const engine::Deck resolved = Resolved(rules_, deck);
  ShortList<int32_t> others(
      resolved.artifacts.begin(),
      resolved.artifacts.begin() + resolved.artifact_count);
  if (held) others.erase(std::ranges::find(others, artifact));
  return ArtifactWorth(artifact, resolved, others);
}

double Appraiser::EquipmentWorth(int32_t item, const v1::Deck& deck,
                                 bool held) const {
  if (listings_.equipment[item].situational == nullptr)
    return kEquipmentWeight * equipment_[item].preference;
  engine::Deck resolved = Resolved(rules_, deck);
  for (engine::Placement& unit : resolved.placements) {
    int32_t& worn = unit.equipment[equipment_[item].slot];
    if (worn == item && std::exchange(held, false)) worn = engine::kNone;
  }
  return kEquipmentWeight * Preference(WearBest(listings_, item, resolved));
}

Appraiser::UnitStats Appraiser::StatsOf(const v1::Placement& unit,
                                        int32_t kind) const {
  const UnitKind& listed = units_[kind];
  const Factors& factors = listed.factors;
  const double hp = listed.hp * kStarHp[StarsOf(unit) - 1] + unit.bonus_hp();
  const double attack =
      listed.attack * kStarAttack[StarsOf(unit) - 1] + unit.bonus_attack();
  return {hp * factors.hp / typical().hp,
          attack * factors.attack * factors.speed * typical().interval_ms /
              (typical().attack * listed.interval_ms),
          listed.interval_ms <= kQuickIntervals * typical().interval_ms,
          ratings_->unit_gains[kind][StarsOf(unit) - 1]};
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
             stats.damage_rate +
         (weights_.toughness + weights_.attack) * stats.gain;
}

double Appraiser::Worth(v1::Ware ware, const std::string& id,
                        const v1::Deck& deck, bool held) const {
  const catalog::Ids& ids = rules_.catalog().ids();
  if (ware == v1::WARE_EQUIPMENT)
    return EquipmentWorth(rules_.EquipmentIndex(id), deck, held);
  if (ware == v1::WARE_ARTIFACT)
    return ArtifactWorth(ids.artifacts.Find(id), deck, held);
  return Worth(StatsOf(v1::Placement::default_instance(), ids.units.Find(id)));
}

double Appraiser::WorthOfPerk(const v1::Perk& perk,
                              const v1::Deck& deck) const {
  const bool held =
      std::ranges::count(deck.perks(), perk.id(), &v1::DeckPerk::perk) > 0;
  const int32_t index = rules_.catalog().ids().perks.Find(perk.id());
  double preference = Preference(listings_.perks[index].factors);
  if (listings_.perks[index].situational != nullptr) {
    engine::Deck without = Resolved(rules_, deck);
    without.perk_count = 0;
    engine::Deck with = without;
    with.perks[with.perk_count++] = {.perk = index};
    preference = Preference(DeckGain(listings_, with, without));
  }
  return (preference + 0.06 * perk.tier()) *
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
      const Factors& factors =
          listings_.equipment[rules_.EquipmentIndex(*item)].factors;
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
        listings_.artifacts[rules_.catalog().ids().artifacts.Find(id)].factors;
    strength *= factors.hp * factors.attack * factors.speed;
  }
  for (const v1::DeckPerk& perk : deck.perks())
    strength *= 1.06 + 0.06 * perk.level();
  if (listings_.any_situational)
    strength *= SituationalFactor(listings_, Resolved(rules_, deck));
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
  for (const int32_t artifact : belongings.artifacts) {
    artifacts.Add(NeedsDeck(artifact)
                      ? ArtifactWorth(artifact, deck, artifacts.best())
                      : PlainArtifactWorth(artifact),
                  artifact);
  }
  for (const int32_t artifact : artifacts.best())
    deck.artifacts[deck.artifact_count++] = artifact;
  if (listings_.any_situational) ImprovePlaces(listings_, formation);
  return formation;
}

void Appraiser::Equip(std::span<const int32_t> items,
                      std::span<const int> hitters, engine::Deck& deck) const {
  const Ranking<int32_t> none(deck.placement_count);
  std::array<Ranking<int32_t>, engine::kSlotCount> by_slot = {none, none, none};
  // Each situational item is rated on a deck that wears the earlier ones, so a
  // copy past its limit adds nothing.
  std::optional<engine::Deck> tried;
  for (const int32_t item : items) {
    double preference = equipment_[item].preference;
    if (listings_.equipment[item].situational != nullptr) {
      if (!tried) tried = deck;
      preference = Preference(WearBest(listings_, item, *tried));
    }
    by_slot[equipment_[item].slot].Add(preference, item);
  }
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
