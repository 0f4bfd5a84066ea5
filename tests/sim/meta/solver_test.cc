// Runs the solver on a small generated ladder, whose players do not adapt.

#include "sim/meta/balance/solver.h"

#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "tests/sim/meta/test_ladders.h"

namespace lanesim::meta {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

BalanceJob JobWithGoals(const std::string& goals, int64_t budget = 20'000) {
  return {.catalog = catalog::BuiltIn(),
          .goals = ReadGoals(goals, "G", catalog::BuiltIn()->proto()).value(),
          .study = SampledJob(600, budget),
          .most_rounds = 12};
}

absl::StatusOr<BalanceResult> Solve(const BalanceJob& job) {
  return Balance(job, {.runner = TestRunner(job.catalog)}, StartOfSearch(job));
}

v1::BalanceReport ReportFor(const std::string& goals, int64_t budget = 20'000) {
  return Solve(JobWithGoals(goals, budget)).value().report;
}

TEST(Solver, LeavesAGameThatMeetsItsGoalsAlone) {
  const BalanceResult result =
      Solve(JobWithGoals("pass if median_time > 1s\nstop if draw_rate > 20%\n"
                         "stop if median_time_change > 0%\npass if "
                         "win_time_change within 1%"))
          .value();
  EXPECT_EQ(result.report.verdict(), "met");
  EXPECT_THAT(result.report.edits(), IsEmpty());
  EXPECT_EQ(result.report.rounds_size(), 1);
  EXPECT_EQ(result.patched, catalog::BuiltIn());
}

TEST(Solver, LengthensBattlesWithOneEditAndSaysWhatItIsFor) {
  const v1::BalanceReport report =
      ReportFor("pass if median_time_change > 100%\nchange only units");
  EXPECT_EQ(report.verdict(), "met");
  EXPECT_GT(report.goals(0).after().value(),
            2 * report.goals(0).before().value());
  ASSERT_EQ(report.edit_count(), 1);
  ASSERT_EQ(report.edits(0).purposes_size(), 1);
  const v1::EditPurpose& purpose = report.edits(0).purposes(0);
  EXPECT_GT(purpose.with_edit(), 2 * purpose.without_edit());
}

TEST(Solver, TurnsAreaIntoSplash) {
  const v1::BalanceReport report = ReportFor(
      "pass if value_over_par of silent_orchestra < 8%\n"
      "change only units.silent_orchestra.abilities",
      100'000);
  EXPECT_GT(report.goals(0).before().value(), 0.12);
  EXPECT_EQ(report.verdict(), "met");
  ASSERT_EQ(report.edits_size(), 1);
  EXPECT_THAT(
      report.edits(0).settings(),
      ElementsAre(testing::EndsWith(".area=0"), HasSubstr(".splash_pct=")));
}

TEST(Solver, UsesAllTheRoomOfNarrowBounds) {
  const v1::BalanceReport report = ReportFor(
      "pass if win_time_change > 4%\nchange only units.*.interval_ms\n"
      "keep units.*.interval_ms between 92% and 108%");
  EXPECT_EQ(report.verdict(), "met");
  ASSERT_FALSE(report.edits().empty());
  EXPECT_EQ(report.edits().rbegin()->settings(0), "units.*.interval_ms*=1.08");
}

TEST(Solver, CallsAGoalBeyondTheLocksImpossible) {
  const v1::BalanceReport report =
      ReportFor("pass if median_time > 20s\nchange only units.one_sin");
  EXPECT_EQ(report.verdict(), "impossible");
  EXPECT_EQ(report.goals(0).obstacle().kind(), "reach");
  for (const v1::BalanceEdit& edit : report.edits())
    EXPECT_THAT(edit.settings(0), StartsWith("units.one_sin."));
}

TEST(Solver, NamesTheGoalsThatPullAgainstEachOther) {
  const v1::BalanceReport report = ReportFor(
      "pass if median_time > 7s\npass if win_time < 3s\npass if leader_score > "
      "30%\n"
      "change only units.*.interval_ms");
  EXPECT_EQ(report.verdict(), "impossible");
  EXPECT_EQ(report.goals(2).status(), "met");
  const int missed = report.goals(0).status() == "not_met" ? 0 : 1;
  EXPECT_EQ(report.goals(missed).obstacle().kind(), "conflict");
  EXPECT_THAT(report.goals(missed).obstacle().against(),
              ElementsAre(1 - missed));
}

TEST(Solver, SaysWhenOnlyTheLimitOnEditsIsInTheWay) {
  const v1::BalanceReport report = ReportFor(R"(
      pass if score_change of silent_orchestra < -8%
      pass if score_change of whitenight < -8%
      change only units.silent_orchestra.attack
      change only units.whitenight.attack
      at most 1 edit)",
                                             100'000);
  EXPECT_EQ(report.edit_count(), 1);
  EXPECT_THAT(report.verdict(), testing::AnyOf("not_met", "unclear"));
  EXPECT_EQ(
      report.goals(report.goals(0).status() == "met" ? 1 : 0).obstacle().kind(),
      "edits");
}

TEST(Solver, MeetsTheOtherGoalsBesideOneThatNoGameCanMeet) {
  const v1::BalanceReport report = ReportFor(
      "pass if median_time > 70s\npass if win_time_change > 30%\nchange only "
      "units");
  EXPECT_EQ(report.verdict(), "impossible");
  EXPECT_EQ(report.goals(0).obstacle().kind(), "range");
  EXPECT_EQ(report.goals(1).status(), "met");
}

TEST(Solver, RefusesGoalsThatItCannotMeasure) {
  EXPECT_EQ(Solve(JobWithGoals("pass if median_time from day 99 > 1s"))
                .status()
                .message(),
            "G:1: no battle of those days gives a figure for median_time");
  EXPECT_THAT(
      std::string(
          Solve(JobWithGoals("pass if boss_win_rate > 1%")).status().message()),
      HasSubstr("cannot go with --decks"));
}

TEST(Solver, ResumesFromEveryRoundToTheSameReportOnOtherThreads) {
  const BalanceJob job =
      JobWithGoals("pass if median_time > 20s\nchange only units.one_sin");
  std::vector<v1::BalanceProgress> saved;
  const auto save = [&saved](const v1::BalanceProgress& progress) {
    saved.push_back(progress);
    return absl::OkStatus();
  };
  const std::string whole =
      Balance(job, {.runner = TestRunner(job.catalog), .on_round = save},
              StartOfSearch(job))
          .value()
          .report.DebugString();
  ASSERT_GT(saved.size(), 1);
  for (const v1::BalanceProgress& progress : saved) {
    EXPECT_EQ(Balance(job, {.runner = TestRunner(job.catalog, 1)}, progress)
                  .value()
                  .report.DebugString(),
              whole);
  }
  saved[0].set_focus(7);
  EXPECT_TRUE(absl::IsDataLoss(
      Balance(job, {.runner = TestRunner(job.catalog)}, saved[0]).status()));
}

}  // namespace
}  // namespace lanesim::meta
