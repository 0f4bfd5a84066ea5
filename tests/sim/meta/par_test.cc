#include "sim/meta/stats/par.h"

#include <vector>

#include "gtest/gtest.h"
#include "sim/meta/stats/swap_fit.h"

namespace lanesim::meta {
namespace {

using Strengths = std::vector<RankedStrength>;

TEST(Par, IsNotMovedByOutliers) {
  const Par par(Strengths{{1, -0.01}, {1, 0}, {1, 0.01}, {1, 0.4}, {1, -0.3}});
  EXPECT_NEAR(par.Of(1), 0, 1e-6);
}

TEST(Par, TakesTheWeakerHalfOfARankThatSplitsEvenly) {
  EXPECT_NEAR(Par(Strengths{{1, 0}, {1, 0}, {1, 0.4}, {1, 0.4}}).Of(1), 0,
              1e-6);
}

TEST(Par, OfASmallRankComesFromTheOthers) {
  const Par par(Strengths{
      {1, 0}, {1, 0}, {2, 0.5}, {2, 0.5}, {3, 0.1}, {3, 0.1}, {4, 0.15}});
  EXPECT_NEAR(par.Of(2), 0.05, 0.002);
  EXPECT_NEAR(par.Of(5), 0.2, 0.01);
}

TEST(Par, OfThreeEntriesThatAgreeIsTheirOwn) {
  const Par par(Strengths{{1, 0},
                          {1, 0},
                          {1, 0},
                          {2, 0.02},
                          {2, 0.02},
                          {2, 0.02},
                          {3, 0.3},
                          {3, 0.3},
                          {3, 0.3}});
  EXPECT_NEAR(par.Of(3), 0.3, 1e-6);
  EXPECT_NEAR(par.Of(1), 0, 0.002);
}

TEST(Par, FollowsAModestStepBetweenTwoRanksButNotAHugeOne) {
  const auto par_of_pair = [](double strength) {
    return Par(Strengths{{1, 0}, {1, 0}, {1, 0}, {2, strength}, {2, strength}})
        .Of(2);
  };
  EXPECT_NEAR(par_of_pair(0.08), 0.08, 0.005);
  EXPECT_NEAR(par_of_pair(0.4), 0, 1e-6);
}

TEST(ParSway, IsHowFarOneOtherEntryMovesPar) {
  const Strengths strengths = {{1, 0}, {1, 0}, {1, 0}, {1, 0.04}};
  const Par par(strengths);
  const ParSway sway(par, strengths);
  EXPECT_GT(par.Of(1), 0.005);
  EXPECT_NEAR(sway.Of(1, 0).down, par.Of(1), 1e-6);
  EXPECT_NEAR(sway.Of(1, 3).down, 0, 1e-6);
}

TEST(FitStandIns, RecoversStrengthsFromRowsThatOverlap) {
  // The held entries are worth 0.5 and 0.1, and the stand-ins 0, 0.1 and 0.3.
  const std::vector<std::vector<SwapMean>> rows = {{{0, 0.5, 1}, {1, 0.4, 3}},
                                                   {{1, 0, 2}, {2, -0.2, 0.5}}};
  const std::vector<double> strengths = FitStandIns(rows, 4);
  EXPECT_NEAR(strengths[1] - strengths[0], 0.1, 1e-6);
  EXPECT_NEAR(strengths[2] - strengths[0], 0.3, 1e-6);
  EXPECT_EQ(strengths[3], 0);
}

}  // namespace
}  // namespace lanesim::meta
