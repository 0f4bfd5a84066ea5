// Tests the judging of criteria, on comparisons whose truth is known.

#include "sim/meta/what_if/verdict.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "sim/base/random/random.h"
#include "sim/meta/stats/estimate.h"
#include "sim/meta/what_if/experiment.h"

namespace lanesim::meta {
namespace {

void AddScore(double before, double change, double std_error,
              v1::ExperimentReport& report) {
  v1::Comparison& score = *report.add_scores();
  score.set_metric("score");
  score.mutable_of()->set_kind("unit");
  score.mutable_of()->set_id(absl::StrCat("u", report.scores_size()));
  *score.mutable_before() = EstimateWithInterval(before, 0.02, 60, kShare);
  *score.mutable_after() =
      EstimateWithInterval(before + change, 0.02, 60, kShare);
  *score.mutable_change() =
      EstimateWithInterval(change, std_error, 60, kDifference);
}

v1::ExperimentReport Judged(v1::ExperimentReport report,
                            const std::string& line) {
  JudgeExperiment(ReadCriteria(line, "c", kLadderMetrics).value(), report);
  return report;
}

// Returns 100 entries whose true change is 0. One in ten is rare.
v1::ExperimentReport NoisyNull(int seed) {
  random::Random random(seed);
  v1::ExperimentReport report;
  for (int entry = 0; entry < 100; ++entry) {
    // The sum of twelve uniform numbers is nearly normal.
    double noise = -6;
    for (int i = 0; i < 12; ++i) noise += random.Between(0, 1000) / 1000.0;
    const double std_error = entry % 10 == 0 ? 0.007 : 0.002;
    AddScore(0.5, noise * std_error, std_error, report);
  }
  return report;
}

TEST(Verdict, OverAnyEntryAllowsForTheirNumber) {
  int stopped = 0;
  int passed = 0;
  for (int seed = 0; seed < 200; ++seed) {
    const v1::ExperimentReport null = NoisyNull(seed);
    stopped +=
        Judged(null, "stop if score_change > 0%").verdict() == "stop" ? 1 : 0;
    passed +=
        Judged(null, "stop if score_change > 1%").verdict() == "pass" ? 1 : 0;
  }
  EXPECT_LE(stopped, 10);
  EXPECT_GE(passed, 140);
}

TEST(Verdict, OverAnyEntryDoesNotPassOverOneThatChanged) {
  const auto verdict = [](double change, double std_error) {
    v1::ExperimentReport report;
    for (int entry = 0; entry < 99; ++entry) AddScore(0.5, 0, 0.002, report);
    AddScore(0.5, change, std_error, report);
    return Judged(report, "stop if score_change > 1%");
  };
  EXPECT_EQ(verdict(0.03, 0.002).verdict(), "stop");
  EXPECT_EQ(verdict(0.03, 0.012).verdict(), "inconclusive");
  EXPECT_EQ(verdict(0.009, 0.002).verdict(), "inconclusive");
  EXPECT_EQ(verdict(0.001, 0.012).verdict(), "pass");
  EXPECT_EQ(verdict(0.001, 0.012).criteria(0).too_rare(), 1);
  EXPECT_EQ(verdict(0.001, 0.012).criteria(0).entries(), 100);
}

TEST(Verdict, DoesNotPassOverAThinEntryThatLooksPastTheLimit) {
  const auto judged = [](double change) {
    v1::ExperimentReport report;
    AddScore(0.5, 0, 0.002, report);
    AddScore(0.5, change, 0.05, report);
    report.mutable_scores(1)->mutable_change()->set_thin(true);
    return Judged(report, "stop if score_change > 5%");
  };
  EXPECT_EQ(judged(0.3).verdict(), "inconclusive");
  EXPECT_EQ(judged(0.02).verdict(), "pass");
  EXPECT_EQ(judged(0.02).criteria(0).too_rare(), 1);
}

TEST(Verdict, IsInconclusiveIfMostEntriesAreTooRare) {
  v1::ExperimentReport report;
  for (int entry = 0; entry < 20; ++entry) AddScore(0.5, 0, 0.02, report);
  EXPECT_EQ(Judged(report, "stop if score_change > 1%").verdict(),
            "inconclusive");
}

TEST(Verdict, BlamesAChangeOnlyForMakingTodaysFailureWorse) {
  const auto judged = [](double change, const char* line) {
    v1::ExperimentReport report;
    AddScore(0.8, change, 0.005, report);
    AddScore(0.5, 0, 0.005, report);
    return Judged(report, line);
  };
  const v1::ExperimentReport same = judged(0, "stop if score > 70%");
  EXPECT_EQ(same.verdict(), "pass");
  EXPECT_EQ(same.criteria(0).status(), "met");
  EXPECT_TRUE(same.criteria(0).already_fails());
  EXPECT_TRUE(same.criteria(0).excused());

  const v1::ExperimentReport worse = judged(0.05, "stop if score > 70%");
  EXPECT_EQ(worse.verdict(), "stop");
  EXPECT_TRUE(worse.criteria(0).already_fails());
  // A goal that the change fails to reach still stops it.
  const v1::ExperimentReport goal = judged(0, "pass if score of unit.u1 < 70%");
  EXPECT_EQ(goal.verdict(), "stop");
  EXPECT_TRUE(goal.criteria(0).already_fails());
}

}  // namespace
}  // namespace lanesim::meta
