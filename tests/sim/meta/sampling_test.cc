// Tests that a study that plays a sample of its battles estimates what playing
// them all would give.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "sim/base/random/random.h"
#include "sim/meta/battle_sample.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/schedule.h"
#include "sim/meta/stats/estimate.h"
#include "tests/sim/meta/test_ladders.h"

namespace lanesim::meta {
namespace {

using Purpose = BattleSample::Purpose;

std::vector<double> RandomMargins(int meetings, random::Random& random) {
  std::vector<double> margins(meetings);
  for (double& margin : margins) margin = random.Between(-8, 8) / 8.0;
  return margins;
}

TEST(BattleSample, HasItsSizeAndStandsForEveryMeeting) {
  random::Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const int meetings = random.Between(1, random.OneOf({5, 300}));
    const bool paired = random.OneIn(2);
    const int size = random.Between((meetings - 1) / kMaxMeetingsPerBattle + 1,
                                    paired ? 2 * meetings : meetings);
    const BattleSample sample(
        RandomMargins(meetings, random), paired, size,
        random.OneOf({Purpose::kRemovals, Purpose::kPeers}), random);
    const auto hands = sample.Deal(size, 1, random);
    ASSERT_EQ(hands[0].size(), size);
    int halves = 0;
    for (const SampledBattle& battle : hands[0]) {
      ASSERT_LT(battle.halves, 4096);
      halves += battle.halves;
    }
    ASSERT_EQ(halves, 2 * meetings) << round;
  }
}

TEST(BattleSample, GivesEveryBattleTheSameWeightInEveryHand) {
  constexpr int kMeetings = 24;
  constexpr int kHands = 3;
  constexpr int kRounds = 20'000;
  random::Random random(2);
  const std::vector<double> margins = RandomMargins(kMeetings, random);
  for (const auto [size, dealt] :
       {std::array{8, 8}, {20, 9}, {20, 40}, {34, 60}}) {
    std::vector<double> halves(size_t{kHands} * 2 * kMeetings);
    for (int round = 0; round < kRounds; ++round) {
      const BattleSample sample(margins, /*paired=*/true, size,
                                Purpose::kRemovals, random::Random(round));
      for (int first = 0;
           const auto& hand : sample.Deal(dealt, kHands, random)) {
        for (const SampledBattle& each : hand)
          halves[first + 2 * each.meeting + each.battle] += each.halves;
        first += 2 * kMeetings;
      }
    }
    const double expected = 1.0 * kRounds * dealt / size / kHands;
    for (const double sum : halves)
      EXPECT_NEAR(sum / expected, 1, 0.2) << size << " " << dealt;
  }
}

TEST(BattleSample, FavoursCloseBattles) {
  std::vector<double> margins(100, 0.95);
  std::fill_n(margins.begin(), 50, 0.05);
  random::Random random(3);
  const auto hands = BattleSample(margins, false, 20, Purpose::kPeers, random)
                         .Deal(20, 1, random);
  EXPECT_GE(std::ranges::count_if(
                hands[0], [](const auto& each) { return each.meeting < 50; }),
            14);
}

// Every deck has one copy of what it holds, so that no figure depends on the
// seed's choice of a copy. Many decks are equals, between which leading
// decides.
v1::MetaJob JobOfCloseDecks(const SharedCatalog& catalog) {
  random::Random random(4);
  std::vector<std::string> lines(80);
  for (std::string& line : lines) {
    line = absl::StrCat(random.OneOf({"ash", "birch"}),
                        "+hp=", 60 * random.Between(0, 4),
                        random.OneIn(2) ? "+sword" : "");
  }
  v1::MetaJob job = JobOf(catalog, lines);
  for (v1::Deck& deck : *job.mutable_ladder()->mutable_decks())
    deck.set_weight(random.Between(1, 3));
  return job;
}

TEST(Sampling, LeavesTheEstimatesUnbiased) {
  const SharedCatalog catalog =
      CatalogWith(TwinCatalog(), "units.ash.attack=75");
  v1::MetaJob job = JobOfCloseDecks(catalog);
  const auto figures = [&](int64_t budget, uint64_t seed) {
    job.set_seed(seed);
    const Population population = Population::Create(catalog, job).value();
    const Schedule schedule = Schedule::Create(population, budget, {}).value();
    const BattleCounts counts =
        PlaySchedule(schedule, TestRunner(catalog)).value();
    const auto value = [&](Measure measure, int index) {
      return counts.Resample(measure, index).value_or(Replicates()).value;
    };
    const int sword = population.entries().Find("sword").value();
    const int ash = population.entries().Find("ash").value();
    return std::array{
        value(Measure::kWinRate, sword), value(Measure::kRemoval, sword),
        value(Measure::kReplacement, ash), value(Measure::kLeader, 0)};
  };
  const std::array truths = figures(10'000'000, 0);
  EXPECT_GT(truths[3], 0.53);
  // These budgets give a sample of the pairs, all pairs in one battle, and all
  // pairs in two.
  for (const int64_t budget : {6'000, 13'000, 40'000}) {
    constexpr int kSeeds = 40;
    std::array<std::vector<double>, truths.size()> estimates;
    for (int seed = 0; seed < kSeeds; ++seed) {
      for (size_t i = 0; const double figure : figures(budget, seed))
        estimates[i++].push_back(figure);
    }
    for (size_t i = 0; i < truths.size(); ++i) {
      const v1::Estimate mean = MeanOf(estimates[i], kUnbounded);
      EXPECT_NEAR(mean.value(), truths[i], 3.5 * mean.std_error() + 2e-4)
          << "figure " << i << " at " << budget;
      EXPECT_LT(mean.std_error(), 0.005);
    }
  }
}

}  // namespace
}  // namespace lanesim::meta
