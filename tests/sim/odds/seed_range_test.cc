// Tests the two leaders' battles, and the odds over a range of seeds.

#include "sim/odds/seed_range.h"

#include <array>
#include <cstdint>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/odds/both_leaders.h"
#include "tests/support/deck_fixtures.h"

namespace lanesim::odds {
namespace {

using engine::Outcome;
using support::ForRandomInputs;
using support::ParsedDeck;
using support::SharedCatalog;

BothLeaders PlayBoth(const support::Pairing& pairing, uint64_t seed) {
  return PlayBothLeaders(pairing.setting, pairing.a, pairing.b, seed);
}

TEST(BothLeaders, WhatIsCertainHoldsForEverySeed) {
  std::array<int, 2> seen = {};
  ForRandomInputs(5, [&](const SharedCatalog& catalog, const v1::Deck& a,
                         const v1::Deck& b, const v1::Rules& rules) {
    const support::Pairing pairing(*catalog, a, b, rules);
    const BothLeaders first = PlayBoth(pairing, 0);
    ++seen[first.certain ? 1 : 0];
    EXPECT_TRUE(first.certain || rules.chance() != v1::CHANCE_COUNTER);
    for (const uint64_t seed : {uint64_t{7}, uint64_t{1000}, UINT64_MAX}) {
      const BothLeaders other = PlayBoth(pairing, seed);
      EXPECT_EQ(other.certain, first.certain);
      EXPECT_TRUE(!first.certain || other.results == first.results);
    }
  });
  EXPECT_THAT(seen, testing::Each(testing::Gt(10)));
}

TEST(BothLeaders, APickAmongOneIsNoChance) {
  // It never attacks, so only the item's heal of a random ally draws.
  const std::string healer = "(hp=900 attack=0 interval=600000)+butterfly_hour";
  const auto certain = [](const std::string& line) {
    const support::Pairing pairing(*catalog::BuiltIn(), ParsedDeck("boss"),
                                   ParsedDeck(line), {});
    return PlayBoth(pairing, 0).certain;
  };
  EXPECT_TRUE(certain(healer));
  EXPECT_FALSE(certain(healer + "/(hp=900 attack=0 interval=600000)"));
}

SeedRange OddsOf(uint64_t first_seed, int wins, int losses) {
  SeedRange odds(first_seed);
  for (int i = 0; i < wins + losses; ++i) {
    odds.OnBattle({.outcome = i < wins ? Outcome::kAWins : Outcome::kBWins,
                   .duration_ms = 1000 - i},
                  {});
  }
  return odds;
}

TEST(SeedRange, CountsAPairOfSeedsAsOneSample) {
  // Wilson's intervals for 50 in 100, 100 in 100, 1 in 1 and 2 in 2.
  EXPECT_NEAR(OddsOf(0, 100, 100).Share(Outcome::kAWins).low, 0.4038, 1e-4);
  EXPECT_NEAR(OddsOf(0, 200, 0).Share(Outcome::kAWins).low, 0.9630, 1e-4);
  EXPECT_NEAR(OddsOf(0, 200, 0).Share(Outcome::kDraw).high, 0.0370, 1e-4);
  EXPECT_NEAR(OddsOf(0, 2, 0).Share(Outcome::kAWins).low, 0.2065, 1e-4);
  EXPECT_NEAR(OddsOf(1, 2, 0).Share(Outcome::kAWins).low, 0.3424, 1e-4);
}

TEST(SeedRange, ATypicalBattleHasTheMedianDuration) {
  const SeedRange odds = OddsOf(UINT64_MAX, 5, 3);
  EXPECT_EQ(odds.Typical(Outcome::kAWins).value_or(SeededBattle()).seed, 1);
  EXPECT_EQ(odds.Typical(Outcome::kBWins).value_or(SeededBattle()).seed, 5);
  EXPECT_FALSE(odds.Typical(Outcome::kDraw).has_value());
}

}  // namespace
}  // namespace lanesim::odds
