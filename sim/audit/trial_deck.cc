#include "sim/audit/trial_deck.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "sim/catalog/placements.h"
#include "sim/decks/lane_limit.h"
#include "sim/engine/limits.h"

namespace lanesim::audit {
namespace {

constexpr std::array kCustomIntervalsMs = {200, 500, 700, 1000, 1000, 1500};

bool Has(const auto& list, const auto& value) {
  return std::ranges::find(list, value) != list.end();
}

int32_t LongestInterval(const v1::Filter& filter) {
  return filter.has_interval_at_most_ms()
             ? std::max(filter.interval_at_most_ms(), 1)
             : engine::kMaxTimeMs;
}

bool Fits(const TrialDeck::TrialUnit& trial_unit, const v1::Filter& filter) {
  return HasTraits(trial_unit.unit, filter) &&
         (filter.lanes().empty() || Has(filter.lanes(), trial_unit.lane)) &&
         trial_unit.interval_ms <= LongestInterval(filter);
}

// Adds to `filter` what `other` asks for, where `filter` leaves that open.
void Narrow(v1::Filter& filter, const v1::Filter& other) {
  if (filter.grade() == v1::GRADE_UNSPECIFIED) filter.set_grade(other.grade());
  if (filter.tag().empty()) filter.set_tag(other.tag());
  if (other.has_interval_at_most_ms())
    filter.set_interval_at_most_ms(
        std::min(LongestInterval(filter), LongestInterval(other)));
  google::protobuf::RepeatedField<int> lanes;
  for (const int lane : other.lanes()) {
    if (filter.lanes().empty() || Has(filter.lanes(), lane)) lanes.Add(lane);
  }
  if (!lanes.empty()) *filter.mutable_lanes() = lanes;
}

// Raises the unit's HP by about `wanted`, or as far as it goes. Returns the HP
// that it then has, before any passive.
int64_t RaiseHp(TrialDeck::TrialUnit& trial_unit, int64_t wanted) {
  v1::Placement& placement = trial_unit.placement;
  const auto most =
      static_cast<int32_t>(std::min<int64_t>(wanted, engine::kMaxListedHp));
  placement.set_bonus_hp(std::max(placement.bonus_hp(), most));
  if (trial_unit.unit != nullptr)
    return placement.bonus_hp() + trial_unit.unit->hp();
  if (wanted <= most) return placement.bonus_hp() + placement.custom().hp();
  placement.mutable_custom()->set_hp(most);
  placement.set_stars(engine::kMaxStars);
  return int64_t{most} * 4;
}

}  // namespace

bool HasTraits(const v1::Unit* unit, const v1::Filter& filter) {
  const v1::Unit& kind = unit != nullptr ? *unit : v1::Unit::default_instance();
  return (filter.grade() == v1::GRADE_UNSPECIFIED ||
          filter.grade() == kind.grade()) &&
         (filter.tag().empty() || Has(kind.tags(), filter.tag()));
}

TrialDeck::TrialUnit* TrialDeck::AddUnit(const v1::Filter& filter,
                                         const v1::Unit* unit) {
  const std::vector<int> lanes = LanesWithRoom(filter);
  if (lanes.empty()) return nullptr;
  TrialUnit& trial_unit = units_.emplace_back();
  trial_unit.lane = static_cast<v1::Lane>(random_.Pick(lanes));
  trial_unit.unit = unit != nullptr ? unit : UnitFor(filter);
  trial_unit.interval_ms =
      std::min(trial_unit.unit != nullptr ? trial_unit.unit->interval_ms()
                                          : random_.Pick(kCustomIntervalsMs),
               LongestInterval(filter));
  const int32_t hp = std::max(Around(strength_.hp, engine::kMaxListedHp), 1);
  const int32_t attack = Around(strength_.attack, engine::kMaxListedAttack);
  if (trial_unit.unit == nullptr) {
    v1::CustomUnit& custom = *trial_unit.placement.mutable_custom();
    custom.set_hp(hp);
    custom.set_attack(attack);
    custom.set_interval_ms(trial_unit.interval_ms);
    return &trial_unit;
  }
  trial_unit.placement.set_unit(trial_unit.unit->id());
  if (random_.OneIn(2)) trial_unit.placement.set_bonus_hp(hp);
  if (random_.OneIn(4)) trial_unit.placement.set_bonus_attack(attack);
  return &trial_unit;
}

std::vector<int> TrialDeck::LanesWithRoom(const v1::Filter& filter) const {
  if (units_.size() == engine::kMaxPlacements) return {};
  std::vector<int> lanes(filter.lanes().begin(), filter.lanes().end());
  if (lanes.empty()) lanes = {v1::LANE_FRONT, v1::LANE_MID, v1::LANE_BACK};
  const int most = decks::LaneLimit(catalog_).per_lane();
  std::erase_if(lanes, [&](int lane) {
    return std::ranges::count(units_, lane, &TrialUnit::lane) == most;
  });
  return lanes;
}

const v1::Unit* TrialDeck::UnitFor(const v1::Filter& filter) {
  if (HasTraits(nullptr, filter)) return nullptr;
  std::vector<const v1::Unit*> matching;
  std::vector<const v1::Unit*> quick_enough;
  for (const v1::Unit& unit : catalog_.units()) {
    if (!HasTraits(&unit, filter)) continue;
    matching.push_back(&unit);
    if (unit.interval_ms() <= LongestInterval(filter))
      quick_enough.push_back(&unit);
  }
  if (matching.empty()) return nullptr;
  return random_.Pick(quick_enough.empty() ? matching : quick_enough);
}

int32_t TrialDeck::Around(int32_t typical, int32_t most) {
  return static_cast<int32_t>(
      std::min<int64_t>(int64_t{typical} * random_.Between(2, 20) / 10, most));
}

v1::Filter TrialDeck::MaybeNarrow(v1::Filter filter,
                                  const v1::Ability& ability) {
  if (random_.OneIn(2)) return filter;
  for (const v1::Condition& condition : ability.conditions()) {
    Narrow(filter,
           condition.has_count() ? condition.count() : condition.total_hp());
  }
  return filter;
}

void TrialDeck::MeetConditions(const v1::Ability& ability) {
  for (const v1::Condition& condition : ability.conditions()) {
    if (condition.has_count())
      ReachCount(condition.count(), condition.at_least(), ability);
    if (condition.has_total_hp())
      ReachHp(condition.total_hp(), condition.at_least(), ability);
    if (condition.has_distinct_grades())
      ReachGrades(condition.distinct_grades(), ability);
  }
}

void TrialDeck::ReachCount(const v1::Filter& filter, int32_t count,
                           const v1::Ability& ability) {
  int64_t missing =
      count - std::ranges::count_if(units_, [&](const TrialUnit& trial_unit) {
        return Fits(trial_unit, filter);
      });
  while (missing > 0 && AddUnit(MaybeNarrow(filter, ability)) != nullptr)
    --missing;
}

void TrialDeck::ReachHp(const v1::Filter& filter, int64_t hp,
                        const v1::Ability& ability) {
  for (size_t i = 0; hp > 0; ++i) {
    if (i == units_.size() && AddUnit(MaybeNarrow(filter, ability)) == nullptr)
      return;
    if (Fits(units_[i], filter)) hp -= RaiseHp(units_[i], hp);
  }
}

void TrialDeck::ReachGrades(int32_t count, const v1::Ability& ability) {
  std::set<v1::Grade> grades = {v1::GRADE_UNSPECIFIED};
  for (const TrialUnit& trial_unit : units_) {
    if (trial_unit.unit != nullptr) grades.insert(trial_unit.unit->grade());
  }
  for (const v1::Unit& unit : catalog_.units()) {
    if (std::ssize(grades) > count) return;
    if (!grades.insert(unit.grade()).second) continue;
    v1::Filter filter;
    filter.set_grade(unit.grade());
    AddUnit(MaybeNarrow(filter, ability));
  }
}

void TrialDeck::AddArtifact(const std::string& id) {
  if (banner_.artifacts_size() < engine::kMaxArtifacts)
    banner_.add_artifacts(id);
}

void TrialDeck::AddPerk(const std::string& id) {
  if (banner_.perks_size() < engine::kMaxPerksPerKind &&
      std::ranges::count(banner_.perks(), id, &v1::DeckPerk::perk) == 0)
    banner_.add_perks()->set_perk(id);
}

void TrialDeck::AddOrder(const v1::DeckOrder& order) {
  if (banner_.orders_size() < engine::kMaxOrders) *banner_.add_orders() = order;
}

v1::Deck TrialDeck::ToDeck() const {
  v1::Deck deck = banner_;
  const auto lanes = catalog::LanesOf(deck);
  for (const TrialUnit& trial_unit : units_)
    *lanes[trial_unit.lane - v1::LANE_FRONT]->Add() = trial_unit.placement;
  return deck;
}

}  // namespace lanesim::audit
