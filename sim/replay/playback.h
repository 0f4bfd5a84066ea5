// Applies a replay's events to its initial state, as a client does, and checks
// each against the state that it meets. It shares no code with the engine, and
// needs no catalog.
//
//   Playback playback(replay.initial_state());
//   for (const v1::Event& event : replay.events()) {
//     if (absl::Status fault = playback.Apply(event); !fault.ok()) return
//     fault; Draw(playback.state());
//   }

#ifndef LANESIM_SIM_REPLAY_PLAYBACK_H_
#define LANESIM_SIM_REPLAY_PLAYBACK_H_

#include <array>
#include <cstdint>
#include <limits>

#include "absl/status/status.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::replay {

// Takes any messages at all. Not thread-safe.
class Playback {
 public:
  explicit Playback(const v1::BattleState& initial);

  // InvalidArgument, with the cause, for an event that cannot follow those
  // before it. After a fault, in an event or in the initial state, every call
  // gives that fault and state() is not to be trusted.
  absl::Status Apply(const v1::Event& event);

  const v1::BattleState& state() const { return state_; }
  // The first fault so far.
  const absl::Status& status() const { return status_; }
  // Whether the `end` event has come.
  bool ended() const { return ended_; }

 private:
  static constexpr int kMaxUnitsOfSide = 32;

  static constexpr int kMaxOrdersOfSide = 3;

  // What the checks need to know of a unit, and a client does not.
  struct History {
    int32_t timed_shield_until_ms = 0;
    int32_t last_hurt_by = 0;
    bool revived = false;
  };

  // The same of a side's orders.
  struct OrderHistory {
    int32_t supply = std::numeric_limits<int32_t>::max();
    // The last of each.
    std::array<v1::OrderNews, kMaxOrdersOfSide> news;
  };

  static bool IsLane(v1::Lane lane) {
    return lane >= v1::LANE_FRONT && lane <= v1::LANE_BACK;
  }
  static bool IsDown(const v1::UnitState& unit) {
    return unit.hp() == 0 && !unit.dead();
  }

  // Each keeps the first fault, and returns whether there is still none.
  bool Require(bool holds, const char* otherwise);
  bool RequireEqual(const char* field, int64_t given, int64_t expected);

  // Null for an id that is no unit's.
  v1::UnitState* Find(int32_t id);
  History& HistoryOf(const v1::UnitState& unit);
  v1::Side SideOf(int32_t owner);
  int CountOn(v1::Side side) const;
  int64_t TotalHp(v1::Side side) const;

  void CheckStats(const v1::Stats& stats);
  void CheckSettled();
  void Advance(int32_t time_ms);
  void Field(v1::UnitState unit);
  void Move(v1::UnitState& unit, v1::Lane lane, int32_t place);

  void Dispatch(const v1::Event& event);
  void DispatchToUnit(const v1::Event& event, v1::UnitState& target);
  void DispatchToStanding(const v1::Event& event, v1::UnitState& target);

  void End(const v1::End& end);

  // playback_acts.cc
  void Attack(const v1::Event& event, const v1::UnitState& target);
  void Skill(const v1::Event& event);
  void Summon(const v1::Event& event);
  void Order(const v1::Event& event);

  // playback_health.cc
  void Damage(const v1::Damage& damage, v1::UnitState& unit);
  void Heal(const v1::Heal& heal, v1::UnitState& unit);
  void Shield(const v1::Shield& shield, v1::UnitState& unit);
  void EndShield(const v1::ShieldEnded& ended, v1::UnitState& unit);
  void StripShields(const v1::ShieldsStripped& stripped, v1::UnitState& unit);
  void Revive(const v1::Revive& revive, v1::UnitState& unit);
  void Die(int32_t killer, v1::UnitState& unit);

  // playback_statuses.cc
  void GainStatus(const v1::CarriedStatus& gained, v1::UnitState& unit);
  void TickStatus(const v1::CarriedStatus& ticked, v1::UnitState& unit);
  void EndStatus(const v1::StatusEnded& ended, v1::UnitState& unit);
  void ChangeStats(const v1::StatChange& change, v1::UnitState& unit);
  void Freeze(const v1::Freeze& freeze, v1::UnitState& unit);
  void Ward(const v1::Event& event, v1::UnitState& unit);

  v1::BattleState state_;
  absl::Status status_;
  bool ended_ = false;
  // In the order of the state's units.
  std::array<History, 2 * kMaxUnitsOfSide> histories_ = {};
  // Of side A, then side B.
  std::array<OrderHistory, 2> orders_;
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_PLAYBACK_H_
