#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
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

// Compares the arms over every `stride`-th run, starting at `first`.
v1::Comparison CompareRuns(const std::array<RunArm, 2>& arms, size_t metric,
                           size_t first, size_t stride) {
  std::array<std::vector<double>, 2> values;
  for (size_t arm = 0; arm < 2; ++arm) {
    for (size_t i = first; i < arms[arm].values[metric].size(); i += stride)
      values[arm].push_back(arms[arm].values[metric][i]);
  }
  const bool is_share = kRunMetrics[metric].is_share;
  v1::Comparison comparison;
  comparison.set_metric(kRunMetrics[metric].name);
  *comparison.mutable_before() =
      MeanOf(values[0], is_share ? kShare : kUnbounded);
  *comparison.mutable_after() =
      MeanOf(values[1], is_share ? kShare : kUnbounded);
  const double before = comparison.before().value();
  const double unit = is_share || before == 0 ? 1 : before;
  std::vector<double> changes(values[0].size());
  std::ranges::transform(
      values[1], values[0], changes.begin(),
      [&](double now, double then) { return (now - then) / unit; });
  *comparison.mutable_change() = MeanOf(changes, kUnbounded);
  return comparison;
}

}  // namespace

absl::StatusOr<v1::ExperimentReport> ExperimentOnRuns(
    const std::array<std::shared_ptr<const catalog::Catalog>, 2>& catalogs,
    const v1::SimulateRunsRequest& request, std::vector<Criterion> criteria,
    batch::Executor& executor,
    const std::function<void(int64_t)>& on_progress) {
  std::array<RunArm, 2> arms;
  for (size_t arm = 0; arm < 2; ++arm)
    RETURN_IF_ERROR(PrepareArm(catalogs[arm], request, on_progress, arms[arm]));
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
  const size_t score = kRunMetrics.size() - 1;
  for (size_t metric = 0; metric < score; ++metric)
    *report.add_overall() = CompareRuns(arms, metric, 0, 1);
  for (size_t bot = 0; bot < std::min<size_t>(bots.size(), request.count());
       ++bot) {
    v1::EntryName& name =
        *(*report.add_scores() = CompareRuns(arms, score, bot, bots.size()))
             .mutable_of();
    name.set_kind("bot");
    name.set_id(bots[bot]);
  }
  JudgeExperiment(criteria, report);
  return report;
}

}  // namespace lanesim::meta
