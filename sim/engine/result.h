// The result of a battle (docs/rules.md, "The end").

#ifndef LANESIM_SIM_ENGINE_RESULT_H_
#define LANESIM_SIM_ENGINE_RESULT_H_

#include <array>
#include <cstdint>

namespace lanesim::engine {

enum class Outcome : uint8_t { kAWins, kBWins, kDraw };
enum class EndReason : uint8_t { kElimination, kTimeLimit };

// These index every array that has an element for each side.
inline constexpr int kSideA = 0;
inline constexpr int kSideB = 1;

struct BattleResult {
  Outcome outcome = Outcome::kDraw;
  EndReason end_reason = EndReason::kElimination;
  int32_t duration_ms = 0;
  // This holds each side's total HP at the end.
  std::array<int64_t, 2> hp = {};

  friend bool operator==(const BattleResult&, const BattleResult&) = default;
};

// How one placement ended the battle.
struct UnitResult {
  int32_t hp = 0;
  int32_t attacks = 0;
  int64_t damage_dealt = 0;

  friend bool operator==(const UnitResult&, const UnitResult&) = default;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_RESULT_H_
