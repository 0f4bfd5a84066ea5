#include "sim/base/random/random.h"

#include "gtest/gtest.h"

namespace lanesim::random {
namespace {

TEST(Random, GivesTheNumbersOfSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.Next(), 0xE220A8397B1DCDAF);
  EXPECT_EQ(Random(random.state()).Next(), 0x6E789E6AA1B965F4);
}

TEST(Random, OneInIsTrueAsOftenAsItSays) {
  Random random(1);
  int hits = 0;
  for (int i = 0; i < 4000; ++i) {
    EXPECT_TRUE(random.OneIn(1));
    if (random.OneIn(4)) ++hits;
  }
  EXPECT_NEAR(hits, 1000, 100);
}

}  // namespace
}  // namespace lanesim::random
