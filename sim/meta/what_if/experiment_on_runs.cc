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
#include "sim/meta/measured_entries.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/refits.h"
#include "sim/meta/report/report.h"
#include "sim/meta/what_if/comparisons.h"
#include "sim/meta/what_if/experiment.h"
#include "sim/meta/what_if/figures.h"
#include "sim/meta/what_if/lane_use.h"
#include "sim/meta/what_if/metrics.h"
#include "sim/meta/what_if/run_series.h"
#include "sim/run/bots/simulation.h"

namespace lanesim::meta {
namespace {

// Every experiment on runs reports these metrics.
constexpr std::array kUsualRunMetrics = {"run_days",     "last_day_rate",
                                         "pve_win_rate", "level",
                                         "gold_per_day", "score"};

// Returns a series for each usual metric, and then those that the criteria add.
std::vector<RunSeries> SeriesFor(const std::vector<Criterion>& criteria) {
  std::vector<RunSeries> all;
  const auto add = [&all](const RunSeries& wanted) {
    if (std::ranges::none_of(all, [&](const RunSeries& each) {
          return each.metric == wanted.metric && each.days == wanted.days &&
                 each.tier == wanted.tier;
        }))
      all.push_back(wanted);
  };
  for (const char* metric : kUsualRunMetrics) add({metric});
  for (const Criterion& criterion : criteria) {
    if (IsLaneMetric(criterion.metric)) continue;
    if (criterion.metric != "tier_win_rate") {
      add({criterion.metric, criterion.days});
      continue;
    }
    for (int number = v1::MONSTER_TIER_BRONZE; number <= v1::MonsterTier_MAX;
         ++number) {
      const auto tier = static_cast<v1::MonsterTier>(number);
      if (Figure{TierEntry(tier)}.Concerns(criterion))
        add({criterion.metric, criterion.days, tier});
    }
  }
  return all;
}

absl::Status PrepareRunCriterion(const v1::Catalog& catalog,
                                 const std::vector<std::string>& bots,
                                 Criterion& criterion) {
  if (const int days = catalog.economy().days(); criterion.days.first > days) {
    return absl::InvalidArgumentError(
        absl::StrCat(criterion.place, ": no run plays ",
                     criterion.days.ToString(), "; the last day is ", days));
  }
  if (criterion.of.empty()) return absl::OkStatus();
  if (criterion.metric != "score")
    return ResolveSubject(MeasuredEntries(catalog), criterion);
  const std::string bot(absl::StripPrefix(criterion.of, "bot."));
  if (!absl::c_linear_search(bots, bot))
    return absl::InvalidArgumentError(
        absl::StrCat(criterion.place, ": no bot is called ", text::Quote(bot)));
  criterion.of = "bot." + bot;
  return absl::OkStatus();
}

// Returns a comparison for each bot if the series is of scores, or else one.
std::vector<v1::Comparison> CompareSeries(const RunSeries& series,
                                          const std::vector<std::string>& bots,
                                          bool arms_differ) {
  const bool of_bots = series.metric == "score";
  const size_t stride = of_bots ? bots.size() : 1;
  std::vector<v1::Comparison> comparisons;
  for (size_t first = 0; first < stride; ++first) {
    auto comparison = series.Compare(arms_differ, first, stride);
    if (!comparison) continue;
    if (of_bots) {
      comparison->mutable_of()->set_kind("bot");
      comparison->mutable_of()->set_id(bots[first]);
    } else if (series.tier != v1::MONSTER_TIER_UNSPECIFIED) {
      *comparison->mutable_of() = TierEntry(series.tier);
    }
    comparisons.push_back(*std::move(comparison));
  }
  return comparisons;
}

// Adds the comparisons to a report that has its stamps.
void CompareArms(const std::vector<RunSeries>& series,
                 const std::vector<std::string>& bots,
                 v1::ExperimentReport& report) {
  const bool arms_differ = ArmsDiffer(report);
  for (size_t i = 0; i < series.size(); ++i) {
    for (v1::Comparison& each : CompareSeries(series[i], bots, arms_differ)) {
      if (i >= kUsualRunMetrics.size()) {
        AddAsked(std::move(each), series[i].days, report);
      } else if (each.has_change()) {
        v1::Comparison& added =
            each.has_of() ? *report.add_scores() : *report.add_overall();
        added = std::move(each);
      }
    }
  }
}

// Ranks the ghosts of each day of an arm's runs, and measures the best.
absl::StatusOr<LaneUse> LaneUseOfGhosts(const run::Simulation& simulation,
                                        const BatchRunner& runner) {
  constexpr int64_t kRankingBattlesPerGhost = 24;
  constexpr int64_t kContestBattles = 250'000;
  v1::MetaJob job;
  job.set_seed(simulation.seed());
  *job.mutable_rules() = runner.rules;
  for (int day = 1; day <= simulation.rules().economy().days(); ++day) {
    const std::vector<run::Ghost>& ghosts = simulation.pool().Of(day);
    if (ghosts.size() < 2) continue;
    for (const run::Ghost& ghost : ghosts)
      *job.mutable_ladder()->add_decks() = *ghost.deck;
  }
  if (job.ladder().decks().empty()) return LaneUse();
  ASSIGN_OR_RETURN(const auto population,
                   Population::Create(runner.catalog, job));
  ASSIGN_OR_RETURN(
      const auto schedule,
      Schedule::Create(population, kRankingBattlesPerGhost * population.size(),
                       {.focus = Schedule::Focus::kBase}));
  ASSIGN_OR_RETURN(const BattleCounts counts, PlaySchedule(schedule, runner));
  return MeasureLaneUse(counts, runner, kContestBattles);
}

}  // namespace

absl::StatusOr<v1::ExperimentReport> ExperimentOnRuns(
    const std::array<std::shared_ptr<const catalog::Catalog>, 2>& catalogs,
    const std::array<v1::Rules, 2>& rules,
    const v1::SimulateRunsRequest& request, std::vector<Criterion> criteria,
    batch::Executor& executor,
    const std::function<void(int64_t)>& on_progress) {
  std::vector<RunSeries> series;
  std::array<std::shared_ptr<run::Simulation>, 2> arms;
  v1::ExperimentReport report;
  for (size_t arm = 0; arm < arms.size(); ++arm) {
    ASSIGN_OR_RETURN(const auto rulebook, run::Rulebook::Create(catalogs[arm]));
    const auto on_run = [&series, arm, last_day = rulebook->economy().days()](
                            const run::RunRecord& record) {
      for (RunSeries& each : series) each.Add(arm, record, last_day);
    };
    v1::SimulateRunsRequest of_arm = request;
    *of_arm.mutable_rules() = rules[arm];
    const v1::LaneRefits refits =
        RefitDecks(catalogs[arm]->proto(), *of_arm.mutable_ghosts());
    ASSIGN_OR_RETURN(
        arms[arm],
        run::Simulation::Create(
            rulebook, of_arm, {.on_run = on_run, .on_progress = on_progress}));
    v1::Stamp& stamp =
        arm == 0 ? *report.mutable_before() : *report.mutable_after();
    stamp = arms[arm]->Stamp();
    NoteRefits(refits, stamp);
  }
  const std::vector<std::string> bots = arms[0]->bot_names();
  for (Criterion& criterion : criteria)
    RETURN_IF_ERROR(PrepareRunCriterion(catalogs[1]->proto(), bots, criterion));
  series = SeriesFor(criteria);

  report.set_format_version(kReportFormat);
  const bool measures_lanes =
      MeasuresLaneUse(catalogs[0]->proto(), catalogs[1]->proto(), criteria);
  std::array<LaneUse, 2> lanes;
  for (size_t arm = 0; arm < arms.size(); ++arm) {
    // Each simulation frees its ghosts before the next one starts.
    const auto simulation = std::exchange(arms[arm], nullptr);
    RETURN_IF_ERROR(simulation->Run(executor));
    if (!measures_lanes) continue;
    // The runner only borrows the executor.
    const auto runner = BatchRunner::Local(
        catalogs[arm], rules[arm], {std::shared_ptr<void>(), &executor});
    ASSIGN_OR_RETURN(lanes[arm], LaneUseOfGhosts(*simulation, runner));
  }
  report.set_runs(request.count());
  CompareArms(series, bots, report);
  if (measures_lanes) CompareLaneUse(lanes, criteria, report);
  JudgeExperiment(criteria, report);
  return report;
}

}  // namespace lanesim::meta
