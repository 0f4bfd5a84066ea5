#include "sim/replay/playback_state.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/replay/format.h"

namespace lanesim::replay {

PlaybackState::PlaybackState(const v1::BattleState& initial) {
  RequireEqual("time_ms", initial.time_ms(), 0);
  for (const v1::UnitState& unit : initial.units()) {
    RequireEqual("a placement's summoner", unit.summoner(), 0);
    RequireEqual("a placement's place", unit.place(), unit.number());
    if (!Require(unit.side() == v1::SIDE_B || CountOn(v1::SIDE_B) == 0,
                 "side A's units must come first")) {
      return;
    }
    AddUnit(unit);
  }
  Require(CountOn(v1::SIDE_A) > 0 && CountOn(v1::SIDE_B) > 0,
          "each side must start with a unit");
}

bool PlaybackState::Require(bool holds, const char* otherwise) {
  if (!holds) status_.Update(absl::InvalidArgumentError(otherwise));
  return status_.ok();
}

bool PlaybackState::RequireEqual(const char* field, int64_t given,
                                 int64_t expected) {
  if (given != expected) {
    status_.Update(absl::InvalidArgumentError(
        absl::StrCat(field, " must be ", expected, ", not ", given)));
  }
  return status_.ok();
}

v1::UnitState* PlaybackState::Find(int32_t id) {
  const bool exists = id >= kFirstUnit && id - kFirstUnit < state_.units_size();
  return exists ? state_.mutable_units(id - kFirstUnit) : nullptr;
}

PlaybackState::History& PlaybackState::HistoryOf(const v1::UnitState& unit) {
  return histories_[unit.id() - kFirstUnit];
}

v1::Side PlaybackState::SideOf(int32_t owner) {
  if (owner == kBannerA) return v1::SIDE_A;
  if (owner == kBannerB) return v1::SIDE_B;
  const v1::UnitState* unit = Find(owner);
  return unit == nullptr ? v1::SIDE_UNSPECIFIED : unit->side();
}

int PlaybackState::CountOn(v1::Side side) const {
  return static_cast<int>(
      std::ranges::count(state_.units(), side, &v1::UnitState::side));
}

int64_t PlaybackState::TotalHp(v1::Side side) const {
  int64_t hp = 0;
  for (const v1::UnitState& unit : state_.units()) {
    if (unit.side() == side) hp += unit.hp();
  }
  return hp;
}

void PlaybackState::CheckStats(const v1::Stats& stats) {
  Require(stats.max_hp() > 0 && stats.attack() >= 0 &&
              stats.interval_ms() > 0 && stats.defense() >= -100 &&
              stats.defense() <= 100,
          "a stat is out of range");
}

void PlaybackState::CheckSettled() {
  Require(std::ranges::none_of(state_.units(), IsDown),
          "a unit that is down must first revive or die");
  for (const v1::UnitState& unit : state_.units()) {
    Require(!unit.dead() || auras_given_[unit.id()] == 0,
            "an aura has outlasted its giver");
  }
}

void PlaybackState::Advance(int32_t time_ms) {
  if (time_ms == state_.time_ms()) return;
  Require(time_ms > state_.time_ms(), "time goes back");
  CheckSettled();
  Require(TotalHp(v1::SIDE_A) > 0 && TotalHp(v1::SIDE_B) > 0,
          "time goes on after a side is eliminated");
  state_.set_time_ms(time_ms);
}

void PlaybackState::AddUnit(v1::UnitState unit) {
  const int number = CountOn(unit.side());
  Require(unit.side() == v1::SIDE_A || unit.side() == v1::SIDE_B,
          "a unit must be on side A or B");
  Require(number < kMaxUnitsOfSide, "a side has too many units");
  RequireEqual("a new unit's id", unit.id(), kFirstUnit + state_.units_size());
  RequireEqual("a new unit's number", unit.number(), number);
  CheckStats(unit.stats());
  RequireEqual("a new unit's hp", unit.hp(), unit.stats().max_hp());
  const v1::PoolState& pool = unit.pool();
  Require(!unit.has_pool() ||
              (pool.max_energy() > 0 && pool.max_energy() <= kEnergyCap &&
               pool.energy() >= 0 && pool.energy() <= pool.max_energy() &&
               pool.free_casts() == 0),
          "a new unit's pool is out of range, or has free casts");
  if (!Require(
          !unit.dead() && unit.lasting_shield() == 0 &&
              unit.timed_shield() == 0 && unit.statuses().empty() &&
              unit.attacks_held_until_ms() == 0 &&
              unit.skills_held_until_ms() == 0 && unit.wards() == 0,
          "a new unit must be alive, with no shield, status, hold or ward")) {
    return;
  }
  const int32_t place = unit.place();
  unit.set_place(number);
  v1::UnitState& fielded = *state_.add_units() = std::move(unit);
  Move(fielded, fielded.lane(), place);
}

void PlaybackState::Move(v1::UnitState& unit, v1::Lane lane, int32_t place) {
  Require(IsLane(lane), "there is no such lane");
  Require(place >= 0 && place < CountOn(unit.side()),
          "the place is out of range");
  for (v1::UnitState& other : *state_.mutable_units()) {
    if (other.side() != unit.side() || &other == &unit) continue;
    const int32_t without_it =
        other.place() - (other.place() > unit.place() ? 1 : 0);
    const bool behind = without_it >= place;
    Require(behind ? other.lane() >= lane : other.lane() <= lane,
            "the place is not in the lane");
    other.set_place(without_it + (behind ? 1 : 0));
  }
  unit.set_lane(lane);
  unit.set_place(place);
}

}  // namespace lanesim::replay
