// Tests the stopping rule by exact calculation, and the budget that it implies.

#include "sim/odds/stopping_rule.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/odds/budget.h"

namespace lanesim::odds {
namespace {

using ::testing::HasSubstr;

// Follows the probability of every count of wins, battle by battle.
class ExactSampling {
 public:
  explicit ExactSampling(double precision)
      : precision_(precision), looks_(PlanLooks(precision)) {
    for (const Look& look : looks_) {
      std::vector<ShareEstimate>& by_count = estimates_.emplace_back();
      for (int64_t count = 0; count <= look.battles; ++count)
        by_count.push_back(look.Estimate(count));
    }
  }

  // Returns the probability that the interval at the stop misses the truth. The
  // arguments are the probabilities of a win under each leader.
  double Misses(double leading, double following) const {
    const double truth = (leading + following) / 2;
    std::vector<double> going_on = {1};
    double misses = 0;
    for (const std::vector<ShareEstimate>& by_count : estimates_) {
      while (going_on.size() < by_count.size())
        AddBattle(going_on.size() % 2 == 0 ? leading : following, going_on);
      for (size_t count = 0; count < by_count.size(); ++count) {
        const ShareEstimate& estimate = by_count[count];
        if (estimate.reach() > precision_) continue;
        if (truth < estimate.low || truth > estimate.high)
          misses += going_on[count];
        going_on[count] = 0;
      }
    }
    // The last look stops every sample.
    EXPECT_THAT(going_on, testing::Each(0));
    return misses;
  }

 private:
  static void AddBattle(double win, std::vector<double>& by_count) {
    by_count.push_back(0);
    double* const counts = by_count.data();
    for (size_t i = by_count.size() - 1; i > 0; --i)
      counts[i] += win * (counts[i - 1] - counts[i]);
    counts[0] *= 1 - win;
  }

  const double precision_;
  const std::vector<Look> looks_;
  std::vector<std::vector<ShareEstimate>> estimates_;
};

TEST(StoppingRule, MissesAtMostOneTimeInTwentyWhateverTheTruth) {
  ASSERT_EQ(PlanLooks(0.04).size(), 3);
  for (const double precision : {0.04, 0.1, 0.5}) {
    const ExactSampling sampling(precision);
    for (int step = 0; step <= 100; ++step) {
      // The steps are finest among the rare outcomes.
      const double truth = std::pow(step / 100.0, 3) / 2;
      SCOPED_TRACE(truth);
      EXPECT_LE(sampling.Misses(truth, truth), 0.05);
      if (step % 5 != 0) continue;
      EXPECT_LE(sampling.Misses(1 - truth, 1 - truth), 0.05);
      EXPECT_LE(sampling.Misses(2 * truth, 0), 0.05);
    }
  }
  // It is not so cautious that it wastes battles.
  EXPECT_GT(ExactSampling(0.04).Misses(0.5, 0.5), 0.02);
}

TEST(StoppingRule, TheLooksShareTheRiskAndTheLastIsPreciseEnough) {
  for (const double precision : {0.3, 0.01, 0.001, 1e-5}) {
    const std::vector<Look> looks = PlanLooks(precision);
    double risk = 0;
    for (const Look& look : looks) {
      risk += look.risk;
      EXPECT_EQ(look.battles % 2, 0);
    }
    EXPECT_LE(risk, 0.05 + 1e-12);
    const Look& last = looks.back();
    for (int step = 0; step <= 200; ++step)
      EXPECT_LE(last.Estimate(last.battles * step / 200).reach(), precision);
  }
}

TEST(StoppingRule, AOneSidedPairingStopsEarly) {
  const std::vector<Look> looks = PlanLooks(0.01);
  EXPECT_LT(looks.front().battles, 800);
  EXPECT_LE(looks.front().Estimate(0).reach(), 0.01);
  EXPECT_LT(looks.back().battles, 12'000);
}

TEST(Budget, RefusesAPrecisionOutOfRange) {
  using Limits = std::numeric_limits<double>;
  for (const double bad : {-0.01, 0.51, 1.0, Limits::quiet_NaN(),
                           Limits::infinity(), -Limits::infinity()}) {
    const absl::Status error = BudgetFor(bad, INT64_MAX).status();
    EXPECT_TRUE(absl::IsInvalidArgument(error)) << bad;
    EXPECT_THAT(std::string(error.message()), HasSubstr("precision: must be"));
  }
  EXPECT_EQ(BudgetFor(0, INT64_MAX)->precision, 0.01);
}

TEST(Budget, NamesTheFinestPrecisionThatFits) {
  constexpr int64_t kLimit = 100'000'000;
  for (const double fine :
       {1e-4, 1e-300, std::numeric_limits<double>::denorm_min()}) {
    const absl::Status error = BudgetFor(fine, kLimit).status();
    EXPECT_TRUE(absl::IsResourceExhausted(error)) << fine;
    EXPECT_THAT(std::string(error.message()),
                HasSubstr("100,000,000 battles; ask for 0.00011 or more"));
  }
  EXPECT_LE(BudgetFor(0.00011, kLimit)->most_battles(), kLimit);
  EXPECT_THAT(std::string(BudgetFor(0.5, 1000).status().message()),
              HasSubstr("even the coarsest precision needs a limit of 2,0"));
}

}  // namespace
}  // namespace lanesim::odds
