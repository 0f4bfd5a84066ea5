// Estimates the odds from a range of consecutive seeds whose length was chosen
// in advance, such as a matchup's.

#ifndef LANESIM_SIM_ODDS_SEED_RANGE_H_
#define LANESIM_SIM_ODDS_SEED_RANGE_H_

#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "sim/batch/sink.h"
#include "sim/engine/result.h"
#include "sim/odds/outcome_tally.h"
#include "sim/odds/stopping_rule.h"

namespace lanesim::odds {

// Returns the share of `count` in the `battles` from `first_seed`, with a
// Wilson interval. The seeds 2k and 2k + 1 share their random streams, so they
// count as one sample, and the interval holds however correlated they are.
// There must have been a battle.
ShareEstimate ShareOfRange(int64_t count, int64_t battles, uint64_t first_seed);

// Collects the outcomes of one matchup, played at Detail::kBattles.
class SeedRange final : public batch::Sink {
 public:
  explicit SeedRange(uint64_t first_seed) : first_seed_(first_seed) {}

  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& units) override;
  void OnMatchup(const batch::Totals& /*totals*/) override {}
  void OnError(const absl::Status& error) override { error_.Update(error); }
  absl::Status Flush() override { return error_; }

  int64_t battles() const { return battles_; }
  int64_t Count(engine::Outcome outcome) const {
    return static_cast<int64_t>(tally_.Weight(outcome));
  }
  ShareEstimate Share(engine::Outcome outcome) const {
    return ShareOfRange(Count(outcome), battles_, first_seed_);
  }
  // Returns the first battle of median duration among those with `outcome`, or
  // nothing if there was none.
  std::optional<SeededBattle> Typical(engine::Outcome outcome) const {
    return tally_.Typical(outcome);
  }

 private:
  const uint64_t first_seed_;
  int64_t battles_ = 0;
  OutcomeTally tally_;
  absl::Status error_;
};

}  // namespace lanesim::odds

#endif  // LANESIM_SIM_ODDS_SEED_RANGE_H_
