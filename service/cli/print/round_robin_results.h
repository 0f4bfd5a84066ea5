// Adds up each deck's results when all the decks play one another.

#ifndef LANESIM_SERVICE_CLI_PRINT_ROUND_ROBIN_RESULTS_H_
#define LANESIM_SERVICE_CLI_PRINT_ROUND_ROBIN_RESULTS_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/sink.h"
#include "sim/engine/result.h"

namespace lanesim::cli {

// This sink expects the matchups (0, 0), (0, 1) and so on, row by row, repeated
// for any number of rounds. A matchup's error stops the batch.
class RoundRobinResults final : public batch::Sink {
 public:
  // `deck_count` must be at least 1.
  explicit RoundRobinResults(size_t deck_count) : by_deck_(deck_count) {}

  void OnBattle(const engine::BattleResult& /*result*/,
                const batch::UnitResults& /*units*/) override {}
  void OnMatchup(const batch::Totals& totals) override;
  void OnError(const absl::Status& error) override { error_.Update(error); }
  absl::Status Flush() override { return error_; }

  // Returns the totals of each deck's battles as side A.
  const std::vector<batch::Totals>& by_deck() const { return by_deck_; }
  batch::Totals total() const;

  // Returns a table of the best and the worst decks, ranked by wins plus half
  // the draws. `decks` holds the decks that played.
  std::string Format(const v1::BatchSimulateRequest& decks) const;

 private:
  std::vector<batch::Totals> by_deck_;
  // The pair of decks whose result comes next.
  size_t deck_a_ = 0;
  size_t deck_b_ = 0;
  absl::Status error_;
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_ROUND_ROBIN_RESULTS_H_
