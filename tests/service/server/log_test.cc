#include "service/server/log.h"

#include <unistd.h>

#include <array>
#include <chrono>
#include <optional>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "service/server/log_throttle.h"

namespace lanesim::server {
namespace {

TEST(LogTest, WritesAnyBytesAsOneLineOfJson) {
  std::array<int, 2> ends = {};
  ASSERT_EQ(pipe(ends.data()), 0);
  Log log(ends[1], LogLevel::kInfo);
  log.Write(LogLevel::kDebug, "hidden");
  log.Write(LogLevel::kWarn, "shown",
            {{"text", "한\"\n\xff"}, {"empty", ""}, {"n", 3}, {"x", 0.25}});
  std::array<char, 4096> line = {};
  ASSERT_GT(read(ends[0], line.data(), line.size() - 1), 0);
  EXPECT_THAT(line.data(),
              testing::EndsWith(R"(Z","level":"warn","event":"shown",)"
                                R"("text":"한\"\\n\\xff","n":3,"x":0.25})"
                                "\n"));
}

TEST(LogThrottleTest, PassesSomeEachSecondAndCountsTheRest) {
  LogThrottle throttle;
  const auto now = LogThrottle::Clock::now();
  for (int i = 0; i < LogThrottle::kLinesPerSecond; ++i) {
    EXPECT_EQ(throttle.Pass(now), 0);
  }
  for (int i = 0; i < 7; ++i) EXPECT_EQ(throttle.Pass(now), std::nullopt);
  EXPECT_EQ(throttle.Pass(now + std::chrono::seconds(1)), 7);
  EXPECT_EQ(throttle.Pass(now + std::chrono::seconds(1)), 0);
}

}  // namespace
}  // namespace lanesim::server
