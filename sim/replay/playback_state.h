// Holds a battle's state during playback, and the checks that many kinds of
// event share. Only PlaybackRules, with the rules of each kind, uses it.

#ifndef LANESIM_SIM_REPLAY_PLAYBACK_STATE_H_
#define LANESIM_SIM_REPLAY_PLAYBACK_STATE_H_

#include <array>
#include <compare>
#include <cstdint>
#include <limits>
#include <set>
#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/replay/format.h"

namespace lanesim::replay {

class PlaybackState {
 public:
  explicit PlaybackState(const v1::BattleState& initial);

  const v1::BattleState& state() const { return state_; }
  const absl::Status& status() const { return status_; }
  bool ended() const { return ended_; }

 protected:
  static constexpr int kMaxUnitsOfSide = 32;
  static constexpr int kMaxOrdersOfSide = 3;
  static constexpr int32_t kEnergyCap = 1000;

  // One copy of an aura that reaches a unit.
  struct AuraCopy {
    friend auto operator<=>(const AuraCopy&, const AuraCopy&) = default;

    int32_t giver;
    v1::EntryKind kind;
    std::string entry;
    std::string ability;
  };

  // What the checks must remember about a unit, beyond its state.
  struct History {
    int32_t timed_shield_until_ms = 0;
    int32_t last_hurt_by = 0;
    bool revived = false;
    std::multiset<AuraCopy> auras;
  };

  // What the checks must remember about a side's orders.
  struct OrderHistory {
    int32_t supply = std::numeric_limits<int32_t>::max();
    // This holds the latest news of each order.
    std::array<v1::OrderNews, kMaxOrdersOfSide> news;
  };

  static bool IsLane(v1::Lane lane) {
    return lane >= v1::LANE_FRONT && lane <= v1::LANE_BACK;
  }
  static bool IsDown(const v1::UnitState& unit) {
    return unit.hp() == 0 && !unit.dead();
  }

  // These store the first failed check in status(), and return status().ok().
  bool Require(bool holds, const char* otherwise);
  bool RequireEqual(const char* field, int64_t given, int64_t expected);

  // Returns null if no unit has that id.
  v1::UnitState* Find(int32_t id);
  History& HistoryOf(const v1::UnitState& unit);
  v1::Side SideOf(int32_t owner);
  int CountOn(v1::Side side) const;
  int64_t TotalHp(v1::Side side) const;

  void CheckStats(const v1::Stats& stats);
  // Requires that no unit is down, waiting to revive or die, and that no aura
  // has outlasted its giver.
  void CheckSettled();
  void Advance(int32_t time_ms);
  // Adds a placement or a summon.
  void AddUnit(v1::UnitState unit);
  void Move(v1::UnitState& unit, v1::Lane lane, int32_t place);

  v1::BattleState state_;
  absl::Status status_;
  bool ended_ = false;
  // The histories are in the order of the state's units.
  std::array<History, 2 * kMaxUnitsOfSide> histories_ = {};
  // By owner id, how many copies of its auras reach living units.
  std::array<int, kFirstUnit + 2 * kMaxUnitsOfSide> auras_given_ = {};
  // Side A's orders come first.
  std::array<OrderHistory, 2> orders_;
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_PLAYBACK_STATE_H_
