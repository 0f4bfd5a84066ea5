// Adds up the weight of battles by outcome and duration, and keeps a seed for
// each. Its memory is bounded by the time limit, however many battles there
// are.

#ifndef LANESIM_SIM_ODDS_OUTCOME_TALLY_H_
#define LANESIM_SIM_ODDS_OUTCOME_TALLY_H_

#include <array>
#include <cstdint>
#include <optional>

#include "absl/container/btree_map.h"
#include "sim/engine/result.h"

namespace lanesim::odds {

inline constexpr std::array kOutcomes = {
    engine::Outcome::kAWins, engine::Outcome::kBWins, engine::Outcome::kDraw};

struct SeededBattle {
  uint64_t seed = 0;
  engine::BattleResult result;
};

// Not thread-safe.
class OutcomeTally {
 public:
  // The weight is a battle's probability, or 1 for each battle of a sample.
  void Add(const engine::BattleResult& result, double weight);
  // Notes a seed for a result that has been added, unless an earlier seed gave
  // the same outcome and duration.
  void AddSeed(const SeededBattle& battle);

  double Weight(engine::Outcome outcome) const {
    return weights_[static_cast<int>(outcome)];
  }
  // Returns 0 if no battle had this outcome.
  int32_t MedianDuration(engine::Outcome outcome) const;
  // Returns the battle of this outcome whose duration is nearest to the median,
  // among those that have a seed.
  std::optional<SeededBattle> Typical(engine::Outcome outcome) const;

 private:
  struct Group {
    double weight = 0;
    std::optional<SeededBattle> first;
  };

  Group& GroupOf(const engine::BattleResult& result) {
    return groups_[static_cast<int>(result.outcome)][result.duration_ms];
  }

  // Both have an element for each outcome.
  std::array<double, 3> weights_ = {};
  std::array<absl::btree_map<int32_t, Group>, 3> groups_;
};

}  // namespace lanesim::odds

#endif  // LANESIM_SIM_ODDS_OUTCOME_TALLY_H_
