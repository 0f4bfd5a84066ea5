#include "sim/replay/playback.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/replay/format.h"

namespace lanesim::replay {
namespace {

// Only a custom unit's attack has no catalog entry behind it.
bool IsWholeCause(const v1::Cause& cause) {
  const bool has_kind = cause.kind() != v1::ENTRY_KIND_UNSPECIFIED;
  return cause.via() != v1::VIA_UNSPECIFIED &&
         has_kind != cause.entry().empty() &&
         (has_kind || cause.via() == v1::VIA_ATTACK);
}

v1::Outcome OutcomeByHp(int64_t hp_a, int64_t hp_b) {
  if (hp_a == hp_b) return v1::OUTCOME_DRAW;
  return hp_a > hp_b ? v1::OUTCOME_A_WINS : v1::OUTCOME_B_WINS;
}

}  // namespace

Playback::Playback(const v1::BattleState& initial) {
  RequireEqual("time_ms", initial.time_ms(), 0);
  for (const v1::UnitState& unit : initial.units()) {
    RequireEqual("a placement's summoner", unit.summoner(), 0);
    RequireEqual("a placement's place", unit.place(), unit.number());
    if (!Require(unit.side() == v1::SIDE_B || CountOn(v1::SIDE_B) == 0,
                 "side A's units must come first")) {
      return;
    }
    Field(unit);
  }
  Require(CountOn(v1::SIDE_A) > 0 && CountOn(v1::SIDE_B) > 0,
          "each side must start with a unit");
}

absl::Status Playback::Apply(const v1::Event& event) {
  if (Require(!ended_, "nothing may follow the end")) Advance(event.time_ms());
  if (status_.ok()) Dispatch(event);
  return status_;
}

bool Playback::Require(bool holds, const char* otherwise) {
  if (!holds) status_.Update(absl::InvalidArgumentError(otherwise));
  return status_.ok();
}

bool Playback::RequireEqual(const char* field, int64_t given,
                            int64_t expected) {
  if (given != expected) {
    status_.Update(absl::InvalidArgumentError(
        absl::StrCat(field, " must be ", expected, ", not ", given)));
  }
  return status_.ok();
}

v1::UnitState* Playback::Find(int32_t id) {
  const bool exists = id >= kFirstUnit && id - kFirstUnit < state_.units_size();
  return exists ? state_.mutable_units(id - kFirstUnit) : nullptr;
}

Playback::History& Playback::HistoryOf(const v1::UnitState& unit) {
  return histories_[unit.id() - kFirstUnit];
}

v1::Side Playback::SideOf(int32_t owner) {
  if (owner == kBannerA) return v1::SIDE_A;
  if (owner == kBannerB) return v1::SIDE_B;
  const v1::UnitState* unit = Find(owner);
  return unit == nullptr ? v1::SIDE_UNSPECIFIED : unit->side();
}

int Playback::CountOn(v1::Side side) const {
  return static_cast<int>(
      std::ranges::count(state_.units(), side, &v1::UnitState::side));
}

int64_t Playback::TotalHp(v1::Side side) const {
  int64_t hp = 0;
  for (const v1::UnitState& unit : state_.units()) {
    if (unit.side() == side) hp += unit.hp();
  }
  return hp;
}

void Playback::CheckStats(const v1::Stats& stats) {
  Require(stats.max_hp() > 0 && stats.attack() >= 0 &&
              stats.interval_ms() > 0 && stats.defense() >= -100 &&
              stats.defense() <= 100,
          "a stat is out of range");
}

void Playback::CheckSettled() {
  Require(std::ranges::none_of(state_.units(), IsDown),
          "a unit that is down must first revive or die");
}

void Playback::Advance(int32_t time_ms) {
  if (time_ms == state_.time_ms()) return;
  Require(time_ms > state_.time_ms(), "time goes back");
  CheckSettled();
  Require(TotalHp(v1::SIDE_A) > 0 && TotalHp(v1::SIDE_B) > 0,
          "time goes on after a side is eliminated");
  state_.set_time_ms(time_ms);
}

// Adds a placement or a summon.
void Playback::Field(v1::UnitState unit) {
  const int number = CountOn(unit.side());
  Require(unit.side() == v1::SIDE_A || unit.side() == v1::SIDE_B,
          "a unit must be on side A or B");
  Require(number < kMaxUnitsOfSide, "a side has too many units");
  RequireEqual("a new unit's id", unit.id(), kFirstUnit + state_.units_size());
  RequireEqual("a new unit's number", unit.number(), number);
  CheckStats(unit.stats());
  RequireEqual("a new unit's hp", unit.hp(), unit.stats().max_hp());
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

void Playback::Move(v1::UnitState& unit, v1::Lane lane, int32_t place) {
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

void Playback::Dispatch(const v1::Event& event) {
  if (event.has_end()) {
    Require(event.source() == 0 && event.target() == 0,
            "the end has no source or target");
    End(event.end());
    return;
  }
  const v1::Side side = SideOf(event.source());
  Require(side != v1::SIDE_UNSPECIFIED, "the source is no unit or banner");
  if (!Require(IsWholeCause(event.cause()), "the cause is incomplete")) return;

  if (event.has_skill()) {
    Skill(event);
  } else if (event.has_summon()) {
    Summon(event);
  } else if (event.has_order()) {
    Order(event);
  } else if (event.has_summon_refused()) {
    RequireEqual("target", event.target(), 0);
    Require(IsLane(event.summon_refused().lane()), "there is no such lane");
    Require(CountOn(side) == kMaxUnitsOfSide, "the side is not full");
  } else if (v1::UnitState* target = Find(event.target())) {
    DispatchToUnit(event, *target);
  } else {
    Require(false, "the target is no unit");
  }
}

void Playback::DispatchToUnit(const v1::Event& event, v1::UnitState& target) {
  if (event.has_mimic()) {
    Require(Find(event.source()) != nullptr, "a banner cannot mimic");
  } else if (event.has_stat_change()) {
    ChangeStats(event.stat_change(), target);
  } else if (event.has_revive()) {
    RequireEqual("source", event.source(), target.id());
    Revive(event.revive(), target);
  } else if (event.has_death()) {
    Die(event.source(), target);
  } else if (Require(target.hp() > 0, "the target does not stand")) {
    DispatchToStanding(event, target);
  }
}

void Playback::DispatchToStanding(const v1::Event& event,
                                  v1::UnitState& target) {
  switch (event.kind_case()) {
    case v1::Event::kAttack:
      Attack(event, target);
      break;
    case v1::Event::kDamage:
      HistoryOf(target).last_hurt_by = event.source();
      Damage(event.damage(), target);
      break;
    case v1::Event::kHeal:
      Heal(event.heal(), target);
      break;
    case v1::Event::kShield:
      Shield(event.shield(), target);
      break;
    case v1::Event::kShieldEnded:
      EndShield(event.shield_ended(), target);
      break;
    case v1::Event::kShieldsStripped:
      StripShields(event.shields_stripped(), target);
      break;
    case v1::Event::kWard:
      Ward(event, target);
      break;
    case v1::Event::kStatusGained:
      GainStatus(event.status_gained(), target);
      break;
    case v1::Event::kStatusTicked:
      TickStatus(event.status_ticked(), target);
      break;
    case v1::Event::kStatusEnded:
      EndStatus(event.status_ended(), target);
      break;
    case v1::Event::kReposition:
      Move(target, event.reposition().lane(), event.reposition().place());
      break;
    case v1::Event::kFreeze:
      Freeze(event.freeze(), target);
      break;
    default:
      Require(false, "the event is of no known kind");
  }
}

void Playback::End(const v1::End& end) {
  ended_ = true;
  CheckSettled();
  const int64_t hp_a = TotalHp(v1::SIDE_A);
  const int64_t hp_b = TotalHp(v1::SIDE_B);
  RequireEqual("hp_a", end.hp_a(), hp_a);
  RequireEqual("hp_b", end.hp_b(), hp_b);
  const bool eliminated = hp_a == 0 || hp_b == 0;
  Require(end.end_reason() == (eliminated ? v1::END_REASON_ELIMINATION
                                          : v1::END_REASON_TIME_LIMIT),
          "the reason does not fit the totals");
  Require(end.outcome() == OutcomeByHp(hp_a, hp_b) ||
              (!eliminated && end.outcome() == v1::OUTCOME_DRAW),
          "the outcome does not fit the totals");

  const auto in_time = [&](int32_t until_ms) {
    return until_ms == 0 || until_ms >= state_.time_ms();
  };
  for (const v1::UnitState& unit : state_.units()) {
    Require(in_time(HistoryOf(unit).timed_shield_until_ms),
            "a shield has outlasted its expiry");
    Require(std::ranges::all_of(unit.statuses(), in_time,
                                &v1::CarriedStatus::until_ms),
            "a status has outlasted its expiry");
  }
}

}  // namespace lanesim::replay
