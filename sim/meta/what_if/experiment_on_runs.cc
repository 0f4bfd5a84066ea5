#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/engine/inputs.h"
#include "sim/meta/report/report.h"
#include "sim/meta/stats/estimate.h"
#include "sim/meta/what_if/experiment.h"
#include "sim/run/bots/simulation.h"

namespace lanesim::meta {
namespace {

struct RunArm {
  std::shared_ptr<run::Simulation> simulation;
  // The outer index is the metric, and the inner one is the run.
  std::array<std::vector<double>, kRunMetrics.size()> values;
};

std::array<double, kRunMetrics.size()> MetricsOf(const run::RunRecord& record,
                                                 int last_day) {
  const auto days = static_cast<double>(record.days.size());
  double gold = 0;
  double half_points = 0;
  for (const run::RunRecord::Day& day : record.days) {
    gold += static_cast<double>(day.gold_in);
    half_points += day.pvp_score;
  }
  double fights = 0;
  double won = 0;
  for (const run::RunRecord::MonsterFight& fight : record.monster_fights) {
    fights += fight.trial ? 0 : 1;
    won += !fight.trial && fight.won ? 1 : 0;
  }
  return {days,
          days == last_day ? 1.0 : 0.0,
          won / std::max(fights, 1.0),
          static_cast<double>(record.days.back().level),
          gold / days,
          half_points / 2 / days};
}

absl::Status PrepareArm(const std::shared_ptr<const catalog::Catalog>& catalog,
                        const v1::SimulateRunsRequest& request,
                        const std::function<void(int64_t)>& on_progress,
                        RunArm& arm) {
  ASSIGN_OR_RETURN(const auto rules, run::Rulebook::Create(catalog));
  const auto on_run = [&arm, last_day = rules->economy().days()](
                          const run::RunRecord& record) {
    for (size_t metric = 0; const double value : MetricsOf(record, last_day))
      arm.values[metric++].push_back(value);
  };
  ASSIGN_OR_RETURN(
      arm.simulation,
      run::Simulation::Create(rules, request,
                              {.on_run = on_run, .on_progress = on_progress}));
  return absl::OkStatus();
}

// Holds one metric's value in each run, for both arms.
using PairedValues = std::array<std::vector<double>, 2>;

// Returns the values of every `stride`-th run, starting at `first`.
PairedValues ValuesOf(const std::array<RunArm, 2>& arms, size_t metric,
                      size_t first, size_t stride) {
  PairedValues values;
  for (size_t arm = 0; arm < 2; ++arm) {
    for (size_t i = first; i < arms[arm].values[metric].size(); i += stride)
      values[arm].push_back(arms[arm].values[metric][i]);
  }
  return values;
}

v1::Comparison CompareShares(const Metric& metric, const PairedValues& values,
                             bool arms_differ) {
  const auto runs = static_cast<double>(values[0].size());
  v1::Comparison comparison;
  comparison.set_metric(metric.name);
  *comparison.mutable_before() = MeanOf(values[0], kShare);
  *comparison.mutable_after() = MeanOf(values[1], kShare);
  AllowForUnseen(runs, *comparison.mutable_before());
  AllowForUnseen(runs, *comparison.mutable_after());
  std::vector<double> changes(values[0].size());
  std::ranges::transform(values[1], values[0], changes.begin(), std::minus());
  *comparison.mutable_change() = MeanOf(changes, kDifference);
  if (arms_differ) AllowForUnseenChange(runs, *comparison.mutable_change());
  return comparison;
}

// Returns nothing for an amount that rises from 0, since its change is no
// fraction of what it was.
std::optional<v1::Comparison> CompareAmounts(const Metric& metric,
                                             const PairedValues& values) {
  const double before = absl::c_accumulate(values[0], 0.0);
  const double after = absl::c_accumulate(values[1], 0.0);
  if (before == 0 && after != 0) return std::nullopt;
  v1::Comparison comparison;
  comparison.set_metric(metric.name);
  *comparison.mutable_before() = MeanOf(values[0], kUnbounded);
  *comparison.mutable_after() = MeanOf(values[1], kUnbounded);
  std::vector<double> changes(values[0].size());
  if (before != 0) {
    // These terms have the ratio's variance, which includes that of its
    // denominator.
    const double ratio = after / before;
    const double mean = before / static_cast<double>(changes.size());
    std::ranges::transform(values[1], values[0], changes.begin(),
                           [&](double now, double then) {
                             return ratio - 1 + (now - ratio * then) / mean;
                           });
  }
  *comparison.mutable_change() = MeanOf(changes, kUnbounded);
  return comparison;
}

// Adds the comparisons to a report that has its stamps.
void CompareArms(const std::array<RunArm, 2>& arms,
                 const std::vector<std::string>& bots,
                 v1::ExperimentReport& report) {
  const bool arms_differ = ArmsDiffer(report);
  const size_t score = kRunMetrics.size() - 1;
  for (size_t index = 0; index < score; ++index) {
    const Metric& metric = kRunMetrics[index];
    const PairedValues values = ValuesOf(arms, index, 0, 1);
    if (metric.is_share) {
      *report.add_overall() = CompareShares(metric, values, arms_differ);
    } else if (auto comparison = CompareAmounts(metric, values)) {
      *report.add_overall() = *std::move(comparison);
    }
  }
  for (size_t bot = 0; bot < std::min<size_t>(bots.size(), report.runs());
       ++bot) {
    v1::Comparison& comparison = *report.add_scores() =
        CompareShares(kRunMetrics[score],
                      ValuesOf(arms, score, bot, bots.size()), arms_differ);
    comparison.mutable_of()->set_kind("bot");
    comparison.mutable_of()->set_id(bots[bot]);
  }
}

}  // namespace

absl::StatusOr<v1::ExperimentReport> ExperimentOnRuns(
    const std::array<std::shared_ptr<const catalog::Catalog>, 2>& catalogs,
    const std::array<v1::Rules, 2>& rules, v1::SimulateRunsRequest request,
    std::vector<Criterion> criteria, batch::Executor& executor,
    const std::function<void(int64_t)>& on_progress) {
  std::array<RunArm, 2> arms;
  for (size_t arm = 0; arm < 2; ++arm) {
    *request.mutable_rules() = rules[arm];
    RETURN_IF_ERROR(PrepareArm(catalogs[arm], request, on_progress, arms[arm]));
  }
  const std::vector<std::string> bots = arms[0].simulation->bot_names();
  for (Criterion& criterion : criteria) {
    if (criterion.of.empty()) continue;
    const std::string bot(absl::StripPrefix(criterion.of, "bot."));
    if (!absl::c_linear_search(bots, bot))
      return absl::InvalidArgumentError(absl::StrCat(
          criterion.place, ": no bot is called ", text::Quote(bot)));
    criterion.of = "bot." + bot;
  }

  v1::ExperimentReport report;
  report.set_format_version(kReportFormat);
  *report.mutable_before() = arms[0].simulation->Stamp();
  *report.mutable_after() = arms[1].simulation->Stamp();
  // Each simulation frees its ghosts before the next one starts.
  for (RunArm& arm : arms)
    RETURN_IF_ERROR(std::exchange(arm.simulation, nullptr)->Run(executor));
  report.set_runs(request.count());
  CompareArms(arms, bots, report);
  JudgeExperiment(criteria, report);
  return report;
}

}  // namespace lanesim::meta
