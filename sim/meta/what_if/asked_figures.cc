#include "sim/meta/what_if/asked_figures.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/meta/what_if/comparisons.h"
#include "sim/meta/what_if/experiment.h"
#include "sim/meta/what_if/figures.h"
#include "sim/meta/what_if/metrics.h"

namespace lanesim::meta {
namespace {

// FiringFigures watches no more battles than this.
constexpr int64_t kMostFiringBattles = 6000;

bool IsOfFiring(const FigureQuery& query) {
  return query.metric == "firing_rate";
}

// Returns the distinct queries, with those of firing last.
std::vector<FigureQuery> AskedQueries(std::span<const Criterion> criteria) {
  std::vector<FigureQuery> queries;
  for (const Criterion& criterion : criteria) {
    const FigureQuery query = FigureQuery::For(criterion);
    if (NeedsOwnBattles(criterion) && std::ranges::count(queries, query) == 0)
      queries.push_back(query);
  }
  std::ranges::stable_sort(queries, {}, IsOfFiring);
  return queries;
}

// Returns the figures of each query, and adds their battles to `battles`.
absl::StatusOr<std::vector<Figures>> MeasureArm(
    const Arm& arm, std::span<const FigureQuery> queries, int64_t budget,
    std::atomic<int64_t>& battles) {
  BatchRunner runner = arm.runner;
  runner.on_played = [&](int64_t played) {
    battles += played;
    if (arm.runner.on_played) arm.runner.on_played(played);
  };
  const int64_t firings = std::ranges::count_if(queries, IsOfFiring);
  const int64_t for_firing =
      firings == std::ssize(queries) ? budget : budget / 4;
  // Its battles come in pairs.
  const int64_t each =
      std::min(for_firing / std::max<int64_t>(firings, 1), kMostFiringBattles) /
      2 * 2;
  ASSIGN_OR_RETURN(std::vector<Figures> figures,
                   MeasureLadder(arm.population, runner,
                                 queries.first(queries.size() - firings),
                                 budget - firings * each));
  for (const FigureQuery& query : queries.last(firings)) {
    figures.push_back(FiringFigures(arm.population, query.days, each));
    runner.on_played(each);
  }
  return figures;
}

}  // namespace

bool NeedsOwnBattles(const Criterion& criterion) {
  const std::string metric = FigureQuery::For(criterion).metric;
  return metric == "median_time" || metric == "archetype_score" ||
         metric == "value_over_par" || metric == "firing_rate";
}

int64_t BudgetOfAskedFigures(std::span<const Criterion> criteria,
                             int64_t budget) {
  const std::vector<FigureQuery> queries = AskedQueries(criteria);
  if (queries.empty()) return 0;
  const bool has_par =
      std::ranges::count(queries, "value_over_par", &FigureQuery::metric) > 0;
  return has_par ? budget / 4 * 3 : budget / 2;
}

absl::Status AddAskedFigures(std::span<const Criterion> criteria,
                             const Arm& before, const Arm& after,
                             int64_t budget, v1::ExperimentReport& report) {
  const std::vector<FigureQuery> queries = AskedQueries(criteria);
  if (queries.empty()) return absl::OkStatus();
  std::atomic<int64_t> battles = 0;
  ASSIGN_OR_RETURN(const auto today,
                   MeasureArm(before, queries, budget, battles));
  ASSIGN_OR_RETURN(const auto changed,
                   MeasureArm(after, queries, budget, battles));
  report.set_asked_battles(battles);
  report.set_battles(report.battles() + battles);
  for (const Criterion& criterion : criteria) {
    if (!NeedsOwnBattles(criterion)) continue;
    const size_t query =
        std::ranges::find(queries, FigureQuery::For(criterion)) -
        queries.begin();
    const ArmFigures figures = {today[query], changed[query],
                                ArmsDiffer(report)};
    if (MetricNamed(criterion.metric).worst_of == nullptr) {
      for (v1::Comparison& comparison : CompareEach(criterion, figures))
        AddAsked(std::move(comparison), criterion.days, report);
    } else if (auto worst = CompareWorst(criterion, figures)) {
      AddAsked(*std::move(worst), criterion.days, report);
    }
  }
  return absl::OkStatus();
}

}  // namespace lanesim::meta
