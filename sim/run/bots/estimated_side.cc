#include "sim/run/bots/estimated_side.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "absl/algorithm/container.h"
#include "sim/catalog/ability_traits.h"

namespace lanesim::run {
namespace {

// A battle is taken to last this many typical intervals.
constexpr double kBattleIntervals = 1.5;
// Swings are this share of all damage, and only they can be dodged.
constexpr double kSwingsShare = 0.8;
// The unit that falls first is hit this often, and any other this often.
constexpr double kHitsOnFirst = 4;
constexpr double kHitsOnOthers = 1;
// An enemy that swings at the back first denies a deck this share of its
// damage, unless a unit taunts.
constexpr double kLossToBackFirst = 0.5;

bool TestsMoreThanLanes(const v1::Filter& filter) {
  return filter.grade() != v1::GRADE_UNSPECIFIED || !filter.tag().empty() ||
         filter.has_interval_at_most_ms() || !filter.status().empty() ||
         filter.has_hp_at_most_pct();
}

EstimatedUnit EstimateOf(const Listings& listings,
                         const engine::Placement& placed) {
  const v1::Unit& kind = listings.rules.content().units(placed.unit);
  EstimatedUnit unit;
  unit.lane = placed.lane;
  unit.stars = placed.stars;
  unit.base_hp = kind.hp() * kStarHp[placed.stars - 1] + placed.bonus_hp;
  unit.base_attack =
      kind.attack() * kStarAttack[placed.stars - 1] + placed.bonus_attack;
  unit.interval_ms = IntervalOf(listings.rules, kind);
  unit.factors = listings.units[placed.unit].factors;
  for (const int32_t item : placed.equipment) {
    if (item == engine::kNone) continue;
    const Factors& worn = listings.equipment[item].factors;
    unit.factors.hp += worn.hp - 1;
    unit.factors.attack += worn.attack - 1;
    unit.factors.speed += worn.speed - 1;
  }
  unit.factors.Clamp();
  unit.pool.max = kind.energy().max();
  unit.pool.start = kind.energy().start();
  unit.pool.per_second = kind.energy().per_second();
  unit.pool.per_attack = kind.energy().per_attack();
  unit.pool.per_hit = kind.energy().per_hit();
  return unit;
}

}  // namespace

EstimatedSide::EstimatedSide(const Listings& listings, const engine::Deck& deck)
    : listings_(listings) {
  for (const engine::Placement& placed :
       std::span(deck.placements).first(deck.placement_count))
    units_.push_back(EstimateOf(listings, placed));
  banner_.turn = size() - 1;
}

double EstimatedSide::battle_ms() const {
  return kBattleIntervals * listings_.typical.interval_ms;
}

double EstimatedSide::MeanPace() const {
  double total = 0;
  for (const EstimatedUnit& unit : units_)
    total += unit.attack() * unit.factors.speed / unit.interval_ms;
  return total / size();
}

double EstimatedSide::MeanHp() const {
  double total = 0;
  for (const EstimatedUnit& unit : units_) total += unit.hp();
  return total / size();
}

double EstimatedSide::SwingsOf(const EstimatedUnit& unit) const {
  return battle_ms() * unit.factors.speed / unit.interval_ms;
}

double EstimatedSide::HitsOn(const EstimatedUnit& unit) {
  return unit.turn == 0 ? kHitsOnFirst : kHitsOnOthers;
}

uint32_t EstimatedSide::AlliesChosen(v1::Who who, int owner) const {
  if (who == v1::WHO_SELF) return owner == kBannerOwner ? 0 : 1U << owner;
  if (!catalog::SelectsByPosition(who)) return (1U << size()) - 1;
  uint32_t chosen = 0;
  for (int number = 0; number < size(); ++number) {
    const int lanes_behind = static_cast<int>(units_[number].lane) -
                             static_cast<int>(units_[owner].lane);
    if (who == v1::WHO_NEIGHBORS
            ? lanes_behind == 0 && std::abs(number - owner) == 1
            : lanes_behind == (who == v1::WHO_LANE_BEHIND ? 1 : -1))
      chosen |= 1U << number;
  }
  return chosen;
}

Receivers EstimatedSide::Select(const v1::Ability& ability,
                                const v1::Selector& to, int owner) const {
  const v1::Who who = to.who();
  const auto& lanes = to.filter().lanes();
  Receivers chosen = {.share = TestsMoreThanLanes(to.filter()) ? 0.5 : 1};
  if (who == v1::WHO_ENEMIES) {
    chosen.enemies =
        chosen.share * size() *
        (lanes.empty() ? 1 : lanes.size() / double{engine::kLaneCount});
    return chosen;
  }
  if (catalog::SelectsEnemies(who, ability.on())) {
    chosen.enemies = chosen.share;
    return chosen;
  }
  chosen.allies = AlliesChosen(who, owner);
  for (int number = 0; number < size() && !lanes.empty(); ++number) {
    if (!absl::c_linear_search(
            lanes, v1::LANE_FRONT + static_cast<int>(units_[number].lane)))
      chosen.allies &= ~(1U << number);
  }
  // Any of the candidates may be the one that is chosen.
  if (who == v1::WHO_OTHER || who == v1::WHO_WEAKEST_ALLY ||
      who == v1::WHO_RANDOM_ALLY)
    chosen.share /= std::max(std::popcount(chosen.allies), 1);
  return chosen;
}

void EstimatedSide::Give(const v1::Modifiers& modifiers, double share,
                         int number) {
  EstimatedUnit& unit = units_[number];
  listings_.AddStats(modifiers, share, unit.factors);
  unit.factors.Clamp();
  unit.dodge += share * modifiers.dodge_pct() / 100;
  unit.cleave += share * modifiers.cleave_pct() / 100;
  unit.taunt += share * modifiers.taunt();
  unit.pool.max += share * modifiers.energy_max();
  unit.pool.start += share * modifiers.energy_start();
  unit.pool.per_second += share * modifiers.energy_per_second();
  unit.pool.per_attack += share * modifiers.energy_per_attack();
  unit.pool.per_hit += share * modifiers.energy_per_hit();
  unit.pool.cost += share * modifiers.energy_cost();
  unit.pool.cost_pct += share * modifiers.energy_cost_pct();
}

void EstimatedSide::GiveEnemies(const v1::Modifiers& modifiers,
                                double enemies) {
  const double share = std::min(enemies / size(), 1.0);
  listings_.AddStats(modifiers, share, enemy_);
  enemy_.hp += share * kSwingsShare * modifiers.dodge_pct() / 100;
  // Casts are taken to be half of a caster's damage.
  const Threats& threats = listings_.threats;
  enemy_.attack -= share * threats.casts / 2 *
                   std::clamp(modifiers.energy_cost_pct() / 100.0 +
                                  modifiers.energy_cost() / threats.cost,
                              -1.0, 1.0);
  enemy_.Clamp();
}

void EstimatedSide::OrderFalls() {
  int turn = 0;
  for (const bool taunting : {true, false}) {
    for (EstimatedUnit& unit : units_) {
      if ((unit.taunt > 0) == taunting) unit.turn = turn++;
    }
  }
}

double EstimatedSide::Endurance(const EstimatedUnit& unit) {
  return (unit.hp() + unit.added_hp) /
         (1 - kSwingsShare * std::clamp(unit.dodge, 0.0, 1.0));
}

DeckRating EstimatedSide::Rate() const {
  std::array<const EstimatedUnit*, engine::kMaxPlacements> by_turn = {};
  for (const EstimatedUnit& unit : units_) by_turn[unit.turn] = &unit;
  // A target is taken to share its lane with this many others.
  const double cleaved =
      std::min<double>(1 + (size() - 1.0) / engine::kLaneCount,
                       listings_.rules.lane_limit().per_lane()) -
      1;
  // A unit deals damage for as long as it and those before it last.
  std::array<double, engine::kLaneCount> aimed_at_lane = {};
  double lasted = banner_.added_hp;
  double total = 0;
  double best = 0;
  for (const EstimatedUnit* unit : std::span(by_turn).first(size())) {
    double& aimed = aimed_at_lane[static_cast<int>(unit->lane)];
    const double left =
        std::max(Endurance(*unit) - listings_.threats.cleave * aimed, 0.0);
    aimed += left;
    lasted += left;
    const double dealt =
        lasted * (unit->attack() * SwingsOf(*unit) *
                      (1 + std::max(unit->cleave, 0.0) * cleaved) +
                  unit->added_damage);
    total += dealt;
    best = std::max(best, dealt);
  }
  total += lasted * banner_.added_damage;
  if (total <= 0) return {};
  const double exposed =
      by_turn[0]->taunt > 0 ? 0 : listings_.threats.back_first;
  const Yardsticks& typical = listings_.typical;
  return {.size = std::sqrt(2 * total * (1 - kLossToBackFirst * exposed) /
                            (enemy_.hp * enemy_.attack * enemy_.speed) /
                            (typical.hp * typical.attack * kBattleIntervals)),
          .best_share = std::max(best / total, 1.0 / size())};
}

}  // namespace lanesim::run
