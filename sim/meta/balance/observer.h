// Measures the goals' figures in one version of the game, on the ghosts that
// bots leave in it, or on a ladder that the designer gave.

#ifndef LANESIM_SIM_META_BALANCE_OBSERVER_H_
#define LANESIM_SIM_META_BALANCE_OBSERVER_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/meta/balance/balance_job.h"
#include "sim/meta/population.h"
#include "sim/meta/what_if/figures.h"

namespace lanesim::meta {

// Holds the figures of each of the goals' queries.
using Readings = std::vector<Figures>;

// One sample of a game: its decks, and what was measured on them.
struct Look {
  std::unique_ptr<v1::MetaJob> job;
  std::unique_ptr<Population> population;
  Readings readings;
};

// The job and the hooks must outlive the observer. Not thread-safe.
class Observer {
 public:
  // Returns InvalidArgument if the job's ladder cannot be split in two.
  static absl::StatusOr<std::unique_ptr<Observer>> Create(
      const BalanceJob& job, const BalanceHooks& hooks);

  const std::vector<FigureQuery>& queries() const { return queries_; }
  int QueryOf(const Criterion& goal) const;

  // Whether each look has new decks. Otherwise a second one would show nothing.
  bool plays_runs() const { return !search_ladder_.has_value(); }

  // Takes a small sample for the search. Each `number` gives another. Only the
  // `wanted` queries get figures.
  absl::StatusOr<Look> LookForSearch(
      const std::shared_ptr<const catalog::Catalog>& catalog, int number,
      std::span<const FigureQuery> wanted);

  // Measures today's game for the search, but only for the goals on a change.
  absl::StatusOr<Readings> ReadBaseline();

  // Takes a large sample, from runs or players that the search never sees.
  absl::StatusOr<Look> LookForVerdict(
      const std::shared_ptr<const catalog::Catalog>& catalog);

  // Returns a runner for that catalog, whose battles are counted.
  BatchRunner RunnerFor(std::shared_ptr<const catalog::Catalog> catalog);

  int64_t battles() const { return battles_; }
  int64_t runs() const { return runs_; }
  // Continues the counts of a saved search.
  void SetCounts(int64_t battles, int64_t runs) {
    battles_ = battles;
    runs_ = runs;
  }

 private:
  struct Effort {
    uint64_t seed = 0;
    int runs = 0;
    int64_t budget = 0;
    bool for_verdict = false;
  };

  Observer(const BalanceJob& job, const BalanceHooks& hooks);

  absl::Status SplitLadder();
  absl::StatusOr<Look> Take(
      const std::shared_ptr<const catalog::Catalog>& catalog,
      const Effort& effort, std::span<const FigureQuery> wanted);

  const BalanceJob& job_;
  const BalanceHooks& hooks_;
  std::vector<FigureQuery> queries_;
  // These have the two halves of the designer's ladder, if there is one.
  std::optional<v1::MetaJob> search_ladder_;
  v1::MetaJob verdict_ladder_;
  std::atomic<int64_t> battles_ = 0;
  int64_t runs_ = 0;
};

// Averages the readings of independent looks at one game.
Readings Pooled(std::span<const Readings> looks);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_OBSERVER_H_
