#include "sim/odds/outcome_tally.h"

#include <cstdint>
#include <cstdlib>
#include <optional>

#include "sim/base/fiber/pause.h"

namespace lanesim::odds {
namespace {

constexpr int kGroupsBetweenPauses = 4096;

}  // namespace

void OutcomeTally::Add(const engine::BattleResult& result, double weight) {
  weights_[static_cast<int>(result.outcome)] += weight;
  GroupOf(result).weight += weight;
}

void OutcomeTally::AddSeed(const SeededBattle& battle) {
  Group& group = GroupOf(battle.result);
  if (!group.first.has_value()) group.first = battle;
}

int32_t OutcomeTally::MedianDuration(engine::Outcome outcome) const {
  fiber::PauseCounter pause(kGroupsBetweenPauses);
  double to_median = Weight(outcome) / 2;
  for (const auto& [duration_ms, group] : groups_[static_cast<int>(outcome)]) {
    pause.Step();
    to_median -= group.weight;
    if (to_median <= 0) return duration_ms;
  }
  return 0;
}

std::optional<SeededBattle> OutcomeTally::Typical(
    engine::Outcome outcome) const {
  fiber::PauseCounter pause(kGroupsBetweenPauses);
  const int32_t median_ms = MedianDuration(outcome);
  std::optional<SeededBattle> nearest;
  int32_t least_distance = INT32_MAX;
  for (const auto& [duration_ms, group] : groups_[static_cast<int>(outcome)]) {
    pause.Step();
    const int32_t distance = std::abs(duration_ms - median_ms);
    if (!group.first.has_value() || distance >= least_distance) continue;
    nearest = group.first;
    least_distance = distance;
  }
  return nearest;
}

}  // namespace lanesim::odds
