// How a pairing of two decks fares: exactly where no chance is involved, and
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

// One battle with each leader.
struct BothLeaders {
  // By the leading side, which is a seed's lowest bit.
  std::array<engine::BattleResult, 2> results;
  // Whether no draw could have changed either. Every seed then gives one of
  // these two battles.
  bool certain = true;
};

// Plays `seed` and `seed` xor 1. Thread-safe.
BothLeaders PlayBothLeaders(const engine::Setting& setting,
                            const engine::Lineup& a, const engine::Lineup& b,
                            uint64_t seed);

// A share of the battles, from 0 to 1, and its 95% interval.
struct ShareEstimate {
  double share = 0;
  double low = 0;
  double high = 0;
};

struct TypicalBattle {
  uint64_t seed = 0;
  int32_t duration_ms = 0;
};

// A sink for one matchup at Detail::kBattles. Its memory is bounded by the time
// limit, however many battles there are.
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

  // Wilson's interval, with the seeds 2k and 2k + 1 as one sample because they
  // share their streams. It holds however alike the two are. There must have
  // been a battle.
  ShareEstimate Share(engine::Outcome outcome) const;

  // The first battle with the median duration of those that had `outcome`.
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
