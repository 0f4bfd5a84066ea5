#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/placements.h"
#include "sim/decks/notation_parser.h"
#include "sim/meta/what_if/experiment.h"
#include "sim/meta/what_if/opponent_set.h"
#include "sim/meta/what_if/optimize.h"
#include "sim/meta/what_if/sweep.h"
#include "sim/meta/what_if/tune.h"
#include "tests/sim/meta/test_ladders.h"

namespace lanesim::meta {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

v1::ExperimentReport Compared(const SharedCatalog& today,
                              const SharedCatalog& changed,
                              const v1::MetaJob& job,
                              const std::string& criteria = "") {
  const Population before = Population::Create(today, job).value();
  const Population after = Population::Create(changed, job).value();
  return ExperimentOnLadder(
             PlanExperiment(before, changed->proto()).value(),
             {before, TestRunner(today)}, {after, TestRunner(changed)},
             criteria.empty()
                 ? std::vector<Criterion>()
                 : ReadCriteria(criteria, "c", kLadderMetrics).value())
      .value();
}

TEST(Experiment, AnEmptyPatchChangesExactlyNothing) {
  const v1::ExperimentReport report =
      Compared(catalog::BuiltIn(), catalog::BuiltIn(), SampledJob(150, 40'000),
               "stop if win_time_change > 0\nstop if score_change < 0");
  EXPECT_EQ(report.changed_battles(), 0);
  EXPECT_EQ(report.verdict(), "pass");
  EXPECT_EQ(report.decks_size(), 0);
  ASSERT_GT(report.scores_size(), 50);
  for (const auto* list :
       {&report.overall(), &report.scores(), &report.top_deck_shares()}) {
    for (const v1::Comparison& each : *list) {
      EXPECT_EQ(each.before().value(), each.after().value());
      EXPECT_EQ(std::tuple(each.change().value(), each.change().low(),
                           each.change().high()),
                std::tuple(0, 0, 0));
      EXPECT_FALSE(each.significant());
    }
  }
}

TEST(Experiment, ShowsWhoGainsAndJudgesByTheWholeInterval) {
  const v1::MetaJob job = JobOf(TwinCatalog(), TwinLadder(120, 3));
  const SharedCatalog patched = CatalogWith(
      TwinCatalog(), "equipment.sword.abilities.a.passive.attack=150");
  const v1::ExperimentReport report = Compared(TwinCatalog(), patched, job);
  EXPECT_EQ(report.verdict(), "none");
  const v1::Comparison& sword = report.scores(0);
  EXPECT_EQ(sword.of().id(), "sword");
  EXPECT_TRUE(sword.significant());
  const v1::Comparison& time = report.overall(0);
  EXPECT_NEAR(time.change().value(),
              time.after().value() / time.before().value() - 1, 1e-5);
  EXPECT_LT(time.change().high(), 0);

  const auto verdict = [&](const char* rule, double number) {
    return Compared(TwinCatalog(), patched, job,
                    absl::StrCat(rule, " ", 100 * number, "%"))
        .verdict();
  };
  EXPECT_EQ(
      verdict("stop if score_change of sword >", sword.change().low() - 0.001),
      "stop");
  EXPECT_EQ(verdict("stop if score_change >", sword.change().value()),
            "inconclusive");
  EXPECT_EQ(verdict("stop if score_change >", sword.change().high() + 0.001),
            "pass");
  EXPECT_EQ(verdict("pass if win_time_change <", 0), "pass");
  EXPECT_EQ(verdict("pass if win_time_change >", 0), "stop");
  EXPECT_EQ(verdict("stop if top_deck_share of sword >", 0.4), "stop");
}

TEST(Experiment, CannotRuleOutWhatASmallLadderNeverShowed) {
  const v1::MetaJob job = JobOf(TwinCatalog(), TwinLadder(20, 3));
  const SharedCatalog patched = CatalogWith(TwinCatalog(), "units.ash.hp=301");
  for (const char* line :
       {"stop if time_out_rate > 0.3%", "stop if time_out_rate_change > 0.3%"})
    EXPECT_EQ(Compared(TwinCatalog(), patched, job, line).verdict(),
              "inconclusive");
}

TEST(Experiment, DoesNotStopAPatchThatChangesNoBattle) {
  const v1::ExperimentReport report = Compared(
      catalog::BuiltIn(), CatalogWith(catalog::BuiltIn(), "units.boss.hp=301"),
      SampledJob(300, 40'000), "stop if top_deck_share > 40%");
  EXPECT_EQ(report.changed_battles(), 0);
  EXPECT_TRUE(report.criteria(0).already_fails());
  EXPECT_EQ(report.verdict(), "pass");
}

TEST(Optimize, HoldsOutWholePlayers) {
  v1::MetaJob job = JobOf(TwinCatalog(), TwinLadder(30, 1));
  for (int i = 0; v1::Deck & deck : *job.mutable_ladder()->mutable_decks())
    deck.set_player(absl::StrCat(i++ % 6));
  const Population population = Population::Create(TwinCatalog(), job).value();
  const OpponentSplit split = SplitOpponents(population, population.bands()[0]);
  EXPECT_EQ(split.held_out.size(), 10);
  for (const int searched : split.search) {
    for (const int held_out : split.held_out)
      EXPECT_NE(searched % 6, held_out % 6);
  }
}

TEST(Criteria, NameEachBadLine) {
  const auto criteria = ReadCriteria(
      "# A comment\nstop if win_tim > 3s\nstop when draw_rate > 1%\nstop if "
      "draw_rate > 0.1\n"
      "stop if draw_rate of ash > 1%\nstop if score > lots\nstop if win_time > "
      "3%\nPass if win_time < 2.5s # fine",
      "c.txt", kLadderMetrics);
  EXPECT_EQ(criteria.status().message(),
            "c.txt:2: unknown metric \"win_tim\"; did you mean \"win_time\"?\n"
            "c.txt:3: a criterion reads `stop if METRIC > NUMBER` or `pass if "
            "METRIC of ENTRY < NUMBER`\n"
            "c.txt:4: write the number as a percentage, such as 12%\n"
            "c.txt:5: draw_rate is of the whole game, so it takes no `of`\n"
            "c.txt:6: expected a number after the sign, such as 12%\n"
            "c.txt:7: this is not a percentage; for one, add _change");
  EXPECT_EQ(ReadCriteria("pass if win_time<2.5s", "c", kLadderMetrics)
                .value()[0]
                .threshold,
            2500);
}

v1::TuneReport Tuned(const std::string& setting, const TuneGoal& goal) {
  const SharedCatalog catalog = CatalogWith(TwinCatalog(), setting);
  const v1::MetaJob job = JobOf(catalog, TwinLadder(50, 4));
  return Tune(Population::Create(catalog, job).value(), TestRunner(catalog),
              goal)
      .value();
}

TEST(Tune, BringsAUnitBackToItsTwins) {
  const v1::TuneReport report =
      Tuned("units.ash.attack=147", {.key = "units.ash.attack"});
  EXPECT_TRUE(report.found());
  EXPECT_EQ(report.best().value(), 60);
  EXPECT_EQ(report.best().estimate().value(), 0);
}

TEST(Tune, SaysWhenNoValueDoes) {
  const v1::TuneReport report = Tuned(
      "units.ash.attack=500", {.key = "units.ash.hp", .from = 300, .to = 900});
  EXPECT_FALSE(report.found());
  EXPECT_THAT(report.reason(),
              HasSubstr("stays above the target from 300 to 900"));
  EXPECT_EQ(report.best().value(), 300);
}

TEST(Tune, NamesABudgetThatIsEnough) {
  const auto tune = [](int64_t budget) {
    const v1::MetaJob job = JobOf(TwinCatalog(), TwinLadder(600, 3), budget);
    return Tune(Population::Create(TwinCatalog(), job).value(),
                TestRunner(TwinCatalog()), {.key = "units.ash.attack"})
        .status();
  };
  const std::string message(tune(10'000).message());
  const std::vector<std::string> words = absl::StrSplit(message, ' ');
  ASSERT_THAT(message, EndsWith(" is enough"));
  const int64_t enough = std::stoll(words[words.size() - 3]);
  EXPECT_EQ(tune(enough), absl::OkStatus());
  EXPECT_THAT(tune(enough - 1).message(), HasSubstr("--budget is too small"));
}

TEST(Tune, ScalesAPatternByPercentages) {
  const v1::TuneReport report =
      Tuned("units.ash.attack=120", {.key = "units.ash.att*"});
  EXPECT_TRUE(report.scaled());
  EXPECT_EQ(report.current(), 100);
  EXPECT_EQ(report.best().value(), 50);
}

absl::StatusOr<v1::SweepReport> Swept(const SweepGoal& goal) {
  const SharedCatalog catalog = CatalogWith(TwinCatalog(), "units.ash.hp=600");
  const v1::MetaJob job = JobOf(catalog, TwinLadder(50, 4), 100'000);
  return Sweep(Population::Create(catalog, job).value(), TestRunner(catalog),
               goal);
}

TEST(Sweep, FindsTheTwinsValuesAndSkipsWhatTheCatalogRefuses) {
  const v1::SweepReport report =
      Swept({.rows = {.key = "units.ash.hp", .from = 0, .to = 600},
             .key = "units.ash.att*",
             .steps = 3})
          .value();
  EXPECT_THAT(report.rows().values(), testing::ElementsAre(0, 300, 600));
  EXPECT_THAT(report.columns().values(), testing::ElementsAre(25, 100, 175));
  ASSERT_EQ(report.cells_size(), 9);
  EXPECT_FALSE(report.cells(2).has_estimate());
  EXPECT_LT(report.cells(3).estimate().high(), 0);
  EXPECT_TRUE(report.cells(4).fits());
  EXPECT_GT(report.cells(5).estimate().low(), 0);
  EXPECT_EQ(report.best().row_value(), 300);
  EXPECT_EQ(report.best().column_value(), 100);
  EXPECT_LE(report.battles(), 100'000);
}

TEST(Sweep, NamesEachSlip) {
  const auto error = [](const char* first, const char* second) {
    return std::string(
        Swept({.rows = {.key = first}, .key = second}).status().message());
  };
  EXPECT_THAT(error("all.hp", "units.ash.hp"),
              HasSubstr("both name units.ash.hp"));
  EXPECT_THAT(error("all.hp", "all.attack"), HasSubstr("--entry"));
  EXPECT_THAT(error("units.ash.hp", "equipment.sword.abilities.a.passive.hp"),
              HasSubstr("--from2 and --to2"));
}

// Enumerates by brute force every order of the units, every split into lanes,
// and every wearer, or none, for two items.
double BestByBruteForce(std::vector<std::string> units,
                        OpponentSet& opponent_set, int& count) {
  double best = 0;
  std::ranges::sort(units);
  do {
    for (int code = 0; code < 16 * 16; ++code) {
      const int mid = code % 4;
      const int back = code / 4 % 4;
      if (mid > back) continue;
      v1::Deck deck;
      for (int i = 0; i < 3; ++i) {
        v1::Placement& placement =
            *catalog::LanesOf(deck)[(i >= mid ? 1 : 0) + (i >= back ? 1 : 0)]
                 ->Add();
        placement.set_unit(units[i]);
        if (code / 16 % 4 == i) placement.set_weapon("rifle_rare");
        if (code / 64 == i) placement.set_armor("plate_armor_rare");
      }
      const std::vector<double> scores = opponent_set.Scores(deck).value();
      best = std::max(best, std::accumulate(scores.begin(), scores.end(), 0.0) /
                                scores.size());
      ++count;
    }
  } while (std::ranges::next_permutation(units).found);
  return best;
}

TEST(Optimize, FindsWhatBruteForceFindsInFewerBattles) {
  const SharedCatalog catalog = catalog::BuiltIn();
  v1::MetaJob job = SampledJob(600, 1'000'000);
  const Population population = Population::Create(catalog, job).value();
  const Band& band = population.bands()[0];
  const BatchRunner runner = TestRunner(catalog);
  const OpponentSplit split = SplitOpponents(population, band);
  for (const int member : split.held_out)
    EXPECT_EQ(std::ranges::count(split.search, member), 0);
  OpponentSet opponent_set(population, runner, split.search);
  int count = 0;
  const double best = BestByBruteForce(
      {"big_bird", "silent_orchestra", "der_freischutz"}, opponent_set, count);

  Arrangement roster(
      decks::ParseDeckLine(
          "der_freischutz, silent_orchestra, big_bird+rifle_rare", *catalog)
          .value(),
      decks::LaneLimit());
  roster.spare[1] = {"plate_armor_rare"};
  const v1::OptimizeReport report =
      Optimize(population, band, runner, roster).value();
  EXPECT_TRUE(report.exhaustive());
  EXPECT_EQ(report.candidates(), count);
  EXPECT_NEAR(report.search_score(), best, 1e-6);
  EXPECT_LT(report.battles(), opponent_set.battles() * 2 / 3);
  EXPECT_EQ(report.score().count(), split.held_out.size());
  EXPECT_GT(report.gain().low(), 0);

  // With too little budget to list them all, it climbs there.
  job.set_budget(100'000);
  const v1::OptimizeReport climbed =
      Optimize(population, band, runner, roster).value();
  EXPECT_FALSE(climbed.exhaustive());
  EXPECT_NEAR(climbed.search_score(), best, 0.01);
}

}  // namespace
}  // namespace lanesim::meta
