#include "bench/floor.h"

#include <vector>

#include "gtest/gtest.h"

namespace lanesim::bench {
namespace {

using Side = std::vector<PlainUnit>;

TEST(FloorTest, StrikesHeadsUntilEitherSideHasFallen) {
  const Side strong = {{.hp = 100, .attack = 10, .interval_ms = 100}};
  // The head falls at 100, before its first swing. The other swings at 130 and
  // 260, and falls at 300.
  const Side weak = {{.hp = 10, .attack = 1, .interval_ms = 150},
                     {.hp = 20, .attack = 1, .interval_ms = 130}};
  EXPECT_EQ(PlayPlainAttacks(strong, weak, 60'000), 5);
  EXPECT_EQ(PlayPlainAttacks(weak, strong, 60'000), 5);
}

TEST(FloorTest, PlaysFullSidesUpToTheTimeLimit) {
  const Side harmless(12, {.hp = 1, .attack = 0, .interval_ms = 500});
  EXPECT_EQ(PlayPlainAttacks(harmless, harmless, 999), 24);
  EXPECT_EQ(PlayPlainAttacks(harmless, harmless, 1000), 48);
}

}  // namespace
}  // namespace lanesim::bench
