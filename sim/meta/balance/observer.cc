#include "sim/meta/balance/observer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sim/base/random/random.h"
#include "sim/base/status_macros.h"
#include "sim/meta/stats/estimate.h"
#include "sim/meta/what_if/meetings.h"
#include "sim/meta/what_if/metrics.h"
#include "sim/run/bots/simulation.h"

namespace lanesim::meta {
namespace {

// The first key of each of the solver's seeds.
enum SeedPurpose : uint8_t { kForLook, kForBaseline, kForVerdict };

// A look of the search has these parts of the verdict's runs and battles.
constexpr int kLooksPerVerdictRuns = 3;
constexpr int kLooksPerVerdictBudget = 5;

}  // namespace

Observer::Observer(const BalanceJob& job, const BalanceHooks& hooks)
    : job_(job), hooks_(hooks) {
  for (const Criterion& goal : job.goals.criteria) {
    if (QueryOf(goal) == std::ssize(queries_))
      queries_.push_back(FigureQuery::For(goal));
  }
}

absl::StatusOr<std::unique_ptr<Observer>> Observer::Create(
    const BalanceJob& job, const BalanceHooks& hooks) {
  std::unique_ptr<Observer> observer(new Observer(job, hooks));
  if (job.study.ladder().decks_size() > 0)
    RETURN_IF_ERROR(observer->SplitLadder());
  return observer;
}

absl::Status Observer::SplitLadder() {
  for (const Criterion& goal : job_.goals.criteria) {
    if (!IsMonsterMetric(goal.metric)) continue;
    return absl::InvalidArgumentError(
        absl::StrCat(goal.place, ": ", goal.metric,
                     " comes from bots' runs, so it cannot go with --decks"));
  }
  ASSIGN_OR_RETURN(const auto all,
                   Population::Create(job_.catalog, job_.study));
  if (all.players() < 2 * kMinPlayers) {
    return absl::InvalidArgumentError(
        absl::StrCat("the decks come from ", all.players(),
                     " players, and the solver needs ", 2 * kMinPlayers,
                     ": half to search with, and half for its verdict"));
  }
  std::array<std::vector<int>, 2> halves;
  for (const int member : all.active_members())
    halves[all[member].group % 2].push_back(member);
  search_ladder_ = JobOfMembers(all, halves[0]);
  verdict_ladder_ = JobOfMembers(all, halves[1]);
  return absl::OkStatus();
}

int Observer::QueryOf(const Criterion& goal) const {
  return static_cast<int>(std::ranges::find(queries_, FigureQuery::For(goal)) -
                          queries_.begin());
}

BatchRunner Observer::RunnerFor(
    std::shared_ptr<const catalog::Catalog> catalog) {
  BatchRunner runner = hooks_.runner;
  runner.catalog = std::move(catalog);
  runner.on_played = [this](int64_t battles) {
    battles_ += battles;
    if (hooks_.runner.on_played) hooks_.runner.on_played(battles);
  };
  return runner;
}

absl::StatusOr<Look> Observer::LookForSearch(
    const std::shared_ptr<const catalog::Catalog>& catalog, int number,
    std::span<const FigureQuery> wanted) {
  return Take(
      catalog,
      {.seed = random::Random(job_.study.seed(), {kForLook, number}).Next(),
       .runs = job_.runs.count() / kLooksPerVerdictRuns,
       .budget =
           job_.study.budget() / (plays_runs() ? kLooksPerVerdictBudget : 1)},
      wanted);
}

absl::StatusOr<Readings> Observer::ReadBaseline() {
  std::vector<FigureQuery> wanted;
  for (const Criterion& goal : job_.goals.criteria) {
    if (goal.of_change) wanted.push_back(FigureQuery::For(goal));
  }
  if (wanted.empty()) return Readings(queries_.size());
  ASSIGN_OR_RETURN(
      Look look, Take(job_.catalog,
                      {random::Random(job_.study.seed(), {kForBaseline}).Next(),
                       job_.runs.count(), job_.study.budget()},
                      wanted));
  return std::move(look.readings);
}

absl::StatusOr<Look> Observer::LookForVerdict(
    const std::shared_ptr<const catalog::Catalog>& catalog) {
  return Take(catalog,
              {random::Random(job_.study.seed(), {kForVerdict}).Next(),
               job_.runs.count(), job_.study.budget(), /*for_verdict=*/true},
              queries_);
}

absl::StatusOr<Look> Observer::Take(
    const std::shared_ptr<const catalog::Catalog>& catalog,
    const Effort& effort, std::span<const FigureQuery> wanted) {
  Look look = {.job = std::make_unique<v1::MetaJob>()};
  v1::SimulateRunsResponse played;
  if (search_ladder_) {
    *look.job = effort.for_verdict ? verdict_ladder_ : *search_ladder_;
  } else {
    v1::SimulateRunsRequest request = job_.runs;
    request.set_count(effort.runs);
    // Every sample must have the same mix of early and late days as the
    // verdict's.
    const int64_t per_day = request.ghosts_per_day() == 0
                                ? run::kDefaultGhostsPerDay
                                : request.ghosts_per_day();
    request.set_ghosts_per_day(
        static_cast<int32_t>(std::max(per_day * effort.runs / job_.runs.count(),
                                      std::min<int64_t>(per_day, 2))));
    request.set_seed(effort.seed);
    request.set_return_ghosts(true);
    if (job_.study.rules().ByteSizeLong() > 0)
      *request.mutable_rules() = job_.study.rules();
    ASSIGN_OR_RETURN(played, hooks_.play_runs(catalog, std::move(request)));
    runs_ += effort.runs;
    *look.job->mutable_rules() = job_.study.rules();
    look.job->set_band_days(job_.study.band_days());
    v1::Ladder& ladder = *look.job->mutable_ladder();
    ladder.mutable_summary()->set_decks(played.ghosts_size());
    ladder.mutable_decks()->Swap(played.mutable_ghosts());
  }
  look.job->set_seed(effort.seed);
  // An error about too small a budget scales its advice by this.
  look.job->set_budget(job_.study.budget());
  ASSIGN_OR_RETURN(auto population, Population::Create(catalog, *look.job));
  look.population = std::make_unique<Population>(std::move(population));

  const auto is_wanted = [&wanted](const FigureQuery& query) {
    return std::ranges::find(wanted, query) != wanted.end();
  };
  std::vector<FigureQuery> of_ladder;
  for (const FigureQuery& query : queries_) {
    if (is_wanted(query) && !IsMonsterMetric(query.metric))
      of_ladder.push_back(query);
  }
  ASSIGN_OR_RETURN(Readings measured,
                   MeasureLadder(*look.population, RunnerFor(catalog),
                                 of_ladder, effort.budget));
  for (auto next = measured.begin(); const FigureQuery& query : queries_) {
    Figures& figures = look.readings.emplace_back();
    if (!is_wanted(query)) continue;
    figures = IsMonsterMetric(query.metric)
                  ? MonsterFigures(played.report(), query)
                  : std::move(*next++);
  }
  return look;
}

Readings Pooled(std::span<const Readings> looks) {
  Readings pooled(looks.front().size());
  for (size_t query = 0; query < pooled.size(); ++query) {
    std::map<std::string, std::vector<const Figure*>> by_subject;
    for (const Readings& look : looks) {
      for (const Figure& figure : look[query]) {
        if (figure.estimate.has_low())
          by_subject[figure.Subject()].push_back(&figure);
      }
    }
    for (const auto& [subject, figures] : by_subject) {
      double sum = 0;
      double squared_widths = 0;
      for (const Figure* figure : figures) {
        sum += figure->estimate.value();
        squared_widths +=
            std::pow(figure->estimate.high() - figure->estimate.low(), 2);
      }
      const auto count = static_cast<double>(figures.size());
      v1::Estimate mean;
      mean.set_value(sum / count);
      mean.set_low((sum - std::sqrt(squared_widths) / 2) / count);
      mean.set_high((sum + std::sqrt(squared_widths) / 2) / count);
      // The verdict's sample is as large as three looks.
      mean.set_thin(std::ssize(figures) < kLooksPerVerdictRuns &&
                    std::ranges::all_of(figures, [](const Figure* figure) {
                      return figure->estimate.thin();
                    }));
      pooled[query].push_back({figures[0]->of, figures[0]->ability, mean});
    }
  }
  return pooled;
}

}  // namespace lanesim::meta
