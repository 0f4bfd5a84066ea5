// Computes the odds of a matchup: exactly if no chance is involved, and
// otherwise from a sample of seeds.

#ifndef LANESIM_SIM_BATCH_ODDS_H_
#define LANESIM_SIM_BATCH_ODDS_H_

#include <array>
#include <cstdint>
#include <optional>

#include "absl/container/btree_map.h"
#include "absl/status/status.h"
#include "sim/batch/sink.h"
#include "sim/engine/lineup.h"
#include "sim/engine/result.h"
#include "sim/engine/setting.h"

namespace lanesim::batch {

// Holds the results of two battles, one led by each side.
struct BothLeaders {
  // The index is the leading side, which is the lowest bit of the seed.
  std::array<engine::BattleResult, 2> results;
  // This is true if no random roll could have changed either battle. Every seed
  // then gives one of these two results.
  bool certain = true;
};

// Plays `seed` and `seed` xor 1. Thread-safe.
BothLeaders PlayBothLeaders(const engine::Setting& setting,
                            const engine::Lineup& a, const engine::Lineup& b,
                            uint64_t seed);

// Holds a share of the battles, from 0 to 1, and its 95% confidence interval.
struct ShareEstimate {
  double share = 0;
  double low = 0;
  double high = 0;
};

struct TypicalBattle {
  uint64_t seed = 0;
  int32_t duration_ms = 0;
};

// Collects the outcomes of one matchup, played at Detail::kBattles. It groups
// battles by duration, so its memory is bounded by the time limit however many
// there are.
class Odds final : public Sink {
 public:
  explicit Odds(uint64_t first_seed) : first_seed_(first_seed) {}

  void OnBattle(const engine::BattleResult& result,
                const UnitResults& units) override;
  void OnMatchup(const Totals& /*totals*/) override {}
  void OnError(const absl::Status& error) override { error_.Update(error); }
  absl::Status Flush() override { return error_; }

  int64_t battles() const { return battles_; }
  int64_t Count(engine::Outcome outcome) const;

  // Returns the outcome's share with a Wilson interval. The seeds 2k and 2k + 1
  // share their random streams, so they count as one sample, and the interval
  // holds however correlated they are. There must have been a battle.
  ShareEstimate Share(engine::Outcome outcome) const;

  // Returns the first battle of median duration among those with `outcome`, or
  // nothing if there was none.
  std::optional<TypicalBattle> Typical(engine::Outcome outcome) const;

 private:
  struct Group {
    uint64_t first_seed = 0;
    int64_t battles = 0;
  };
  using ByDuration = absl::btree_map<int32_t, Group>;

  const ByDuration& GroupsOf(engine::Outcome outcome) const {
    return by_outcome_[static_cast<int>(outcome)];
  }

  const uint64_t first_seed_;
  int64_t battles_ = 0;
  std::array<ByDuration, 3> by_outcome_;
  absl::Status error_;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_ODDS_H_
