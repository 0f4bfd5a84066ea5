#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/base/random/random.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/report/entry_stats.h"
#include "sim/meta/schedule.h"
#include "sim/meta/stats/estimate.h"
#include "sim/meta/stats/nash.h"
#include "tests/sim/meta/test_ladders.h"

namespace lanesim::meta {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

// Estimates the sword's win rate and removal value, and ash's value over
// replacement.
std::array<v1::Estimate, 3> ThreeEstimates(int decks, int opponents,
                                           bool weighted, uint64_t seed) {
  static const SharedCatalog* const kCatalog =
      new SharedCatalog(CatalogWith(TwinCatalog(), "units.ash.attack=85"));
  v1::MetaJob job = JobOf(*kCatalog, TwinLadder(decks, seed));
  job.set_seed(seed);
  random::Random random(seed, {1});
  for (v1::Deck& deck : *job.mutable_ladder()->mutable_decks())
    deck.set_weight(weighted ? random.Between(1, 5) : 1);
  const Population population = Population::Create(*kCatalog, job).value();
  const MeasuredEntries& entries = population.entries();
  const int sword = entries.Find("sword").value();
  const int ash = entries.Find("ash").value();
  const Schedule schedule =
      Schedule::Create(population, int64_t{7} * decks * opponents,
                       {.entries = std::vector{sword, ash}})
          .value();
  const BattleCounts counts =
      PlaySchedule(schedule, TestRunner(*kCatalog)).value();
  const auto measured = [&](Measure measure, int entry_index) {
    const auto estimate = EstimateMeasure(counts, measure, entry_index);
    EXPECT_TRUE(estimate.has_value());
    return estimate.value_or(v1::Estimate());
  };
  return {measured(Measure::kWinRate, sword),
          measured(Measure::kRemoval, sword),
          measured(Measure::kReplacement, ash)};
}

TEST(Intervals, CoverTheTruthAbout95TimesIn100) {
  constexpr int kLadders = 200;
  const std::array<v1::Estimate, 3> truths =
      ThreeEstimates(30'000, 12, false, 999'999);
  std::array<int, 3> covered = {};
  for (int seed = 0; seed < 2 * kLadders; ++seed) {
    // The ladders are of two kinds: small ones that play all pairs, and
    // weighted ones that play a sample.
    const auto estimates = seed < kLadders
                               ? ThreeEstimates(40, 60, false, seed)
                               : ThreeEstimates(120, 12, true, seed);
    for (size_t i = 0; i < covered.size(); ++i)
      covered[i] += estimates[i].low() <= truths[i].value() &&
                            truths[i].value() <= estimates[i].high()
                        ? 1
                        : 0;
  }
  for (size_t i = 0; i < covered.size(); ++i) {
    RecordProperty(absl::StrCat("covered_", i), covered[i]);
    EXPECT_GE(covered[i], 0.92 * 2 * kLadders) << i;
    EXPECT_LE(covered[i], 0.98 * 2 * kLadders) << i;
  }
}

TEST(Estimate, OfAMeanIsStudentsInterval) {
  const v1::Estimate mean =
      MeanOf(std::array{1.0, 2.0, 3.0, 4.0, 5.0}, kUnbounded);
  // The standard error is sqrt(2.5 / 5), and t is 2.776445 for 4 degrees.
  EXPECT_NEAR(mean.high(), 3 + 1.963243, 1e-5);
  EXPECT_TRUE(mean.thin());
  EXPECT_FALSE(MeanOf(std::array{1.0}, kUnbounded).has_low());
}

TEST(Estimate, IsTestedAgainstTheEdgeOfTheMargin) {
  const v1::Estimate estimate =
      EstimateWithInterval(0.02 + 1.812461 * 0.001, 0.001, 10, kDifference);
  EXPECT_NEAR(PValue(estimate, 0, 0.02), 0.05, 1e-3);
  EXPECT_NEAR(
      PValue(EstimateWithInterval(0.2228139, 0.1, 10, kDifference), 0, 0), 0.05,
      1e-4);
  EXPECT_EQ(PValue(EstimateWithInterval(0.01, 0, 10, kDifference), 0, 0.02), 1);
}

TEST(Estimate, OfARateThatNeverOccurredIsNotExact) {
  v1::Estimate rate = MeanOf(std::vector(20, 0.0), kShare);
  AllowForUnseen(20, rate);
  EXPECT_EQ(rate.low(), 0);
  // This is the 95th percentile of the beta distribution of 0.5 and 20.5.
  EXPECT_NEAR(rate.high(), 0.0905, 1e-4);
}

TEST(Estimate, OverPlayersCountsEachOnce) {
  const v1::Estimate mean =
      MeanOverPlayers(std::array{1.0, 1.0, 0.0, 0.0, 0.5, 0.5}, kUnbounded,
                      std::vector(6, 1.0), std::array{7, 7, 2, 2, 3, 3});
  EXPECT_EQ(mean.high(), MeanOf(std::array{1.0, 0.0, 0.5}, kUnbounded).high());
}

TEST(QValues, StepUpFromTheLargest) {
  EXPECT_THAT(QValues({0.04, 0.01, 0.03, 0.5}),
              Pointwise(DoubleNear(1e-9), {0.16 / 3, 0.04, 0.16 / 3, 0.5}));
}

TEST(Nash, OfAWeightedCycleIsInProportionToTheOppositeStakes) {
  EXPECT_THAT(MaxEntropyNash({{0, 0.3, -0.2}, {-0.3, 0, 0.1}, {0.2, -0.1, 0}}),
              Pointwise(DoubleNear(1e-5), {1.0 / 6, 2.0 / 6, 3.0 / 6}));
}

TEST(Nash, IsAsEvenAsTheEquilibriaAllow) {
  // The first two tie, and the third keeps the second to a quarter.
  EXPECT_THAT(MaxEntropyNash({{0, 0, 0.1}, {0, 0, -0.3}, {-0.1, 0.3, 0}}),
              Pointwise(DoubleNear(1e-5), {0.75, 0.25, 0.0}));
}

TEST(Nash, CannotBeExploitedInRandomGames) {
  random::Random random(1);
  for (int game = 0; game < 200; ++game) {
    const int size = random.Between(1, 12);
    const int steps = random.OneOf({1, 16});
    std::vector gains(size, std::vector<double>(size));
    for (int i = 0; i < size; ++i) {
      for (int j = 0; j < i; ++j) {
        gains[i][j] = random.Between(-steps, steps) * 0.5 / steps;
        gains[j][i] = -gains[i][j];
      }
    }
    const std::vector<double> mixture = MaxEntropyNash(gains);
    EXPECT_NEAR(std::accumulate(mixture.begin(), mixture.end(), 0.0), 1, 1e-9);
    for (const std::vector<double>& row : gains)
      EXPECT_LT(
          std::inner_product(row.begin(), row.end(), mixture.begin(), 0.0),
          1e-5)
          << game;
  }
}

}  // namespace
}  // namespace lanesim::meta
