// Measures the metrics of metrics.h in one version of the game. All functions
// are thread-safe.
//
//   MeasureLadder(population, runner, {{{"median_time", {16, 30}}}}, budget)

#ifndef LANESIM_SIM_META_WHAT_IF_FIGURES_H_
#define LANESIM_SIM_META_WHAT_IF_FIGURES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/estimate.pb.h"
#include "lanesim/v1/run_report.pb.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/jackknife.h"
#include "sim/meta/population.h"
#include "sim/meta/what_if/criteria.h"

namespace lanesim::meta {

// Asks for all the figures of a metric that is not the worst of another.
struct FigureQuery {
  // Returns the query whose figures decide the criterion.
  static FigureQuery For(const Criterion& criterion);

  friend bool operator==(const FigureQuery&, const FigureQuery&) = default;

  std::string metric;
  DayRange days = {};
};

// Returns "KIND.ID", by which a criterion names an entry, an archetype or a
// tier.
std::string SubjectOf(const v1::EntryName& name);

struct Figure {
  // Returns "" for a figure of the whole game, "KIND.ID" for that of an entry,
  // an archetype or a tier, and "KIND.ID.ABILITY" for that of an ability.
  std::string Subject() const;

  // Returns whether the criterion, whose `of` must be resolved, is about this
  // figure of its query.
  bool Concerns(const Criterion& criterion) const;

  v1::EntryName of = {};
  std::string ability = {};
  v1::Estimate estimate = {};
  // If two games were measured on the same players, these pair their figures.
  std::optional<Replicates> replicates = std::nullopt;
};

// A figure for which there are no data is left out.
using Figures = std::vector<Figure>;

// Returns the figures of each query, which must be of a ladder's metric, and
// plays about `budget` battles at most. The runner must have the population's
// catalog. Returns InvalidArgument if the budget is too small for the ladder.
absl::StatusOr<std::vector<Figures>> MeasureLadder(
    const Population& population, const BatchRunner& runner,
    std::span<const FigureQuery> queries, int64_t budget);

// Returns how often each ability fires on those days, from that many battles.
Figures FiringFigures(const Population& population, DayRange days,
                      int64_t battles);

// Returns the figures of a query that is of a metric of monsters.
Figures MonsterFigures(const v1::RunsReport& report, const FigureQuery& query);

// Names a tier of monsters as reports name entries.
v1::EntryName TierEntry(v1::MonsterTier tier);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_FIGURES_H_
