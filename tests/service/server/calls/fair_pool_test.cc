#include "service/server/calls/fair_pool.h"

#include <chrono>
#include <map>
#include <string>

#include "gtest/gtest.h"
#include "service/server/calls/queue_clock.h"
#include "tests/support/manual_executor.h"

namespace lanesim::server {
namespace {

class FairPoolTest : public testing::Test {
 protected:
  // Starts a call that takes turn after turn, each at this cost.
  void StartEndless(const std::string& caller, double cost,
                    Tier tier = Tier::kBulk) {
    pool_.Post({caller}, tier, nullptr, [=, this] {
      ++turns_[caller];
      StartEndless(caller, cost, tier);
      return cost;
    });
  }

  void Run(int turns) {
    turns_.clear();
    for (int i = 0; i < turns; ++i) ASSERT_TRUE(executor_.RunOne());
  }

  support::ManualExecutor executor_{1};
  FairPool pool_{executor_, /*yields=*/false};
  std::map<std::string, int> turns_;
};

TEST_F(FairPoolTest, ManyCallsGetNoMoreThanOne) {
  for (int i = 0; i < 30; ++i) StartEndless("many", 1);
  StartEndless("one", 1);
  Run(1000);
  EXPECT_EQ(turns_["one"], 500);
}

TEST_F(FairPoolTest, PartiesShareTheCostAndNotTheTurns) {
  StartEndless("dear", 4);
  StartEndless("cheap", 1);
  Run(1000);
  EXPECT_EQ(turns_["dear"], 200);
}

TEST_F(FairPoolTest, ANewcomerIsServedAtOnceButIsOwedNothing) {
  for (int i = 0; i < 30; ++i) StartEndless("old", 1);
  Run(1000);
  StartEndless("new", 1);
  Run(1);
  EXPECT_EQ(turns_["new"], 1);
  Run(100);
  EXPECT_NEAR(turns_["new"], 50, 1);
}

TEST_F(FairPoolTest, AShortCallDoesNotWaitBehindItsOwnCallersBatches) {
  for (int i = 0; i < 30; ++i) StartEndless("a", 1);
  Run(10);
  bool has_run = false;
  pool_.Post({"a"}, Tier::kMoved, nullptr, [&] {
    has_run = true;
    return 1.0;
  });
  Run(1);
  EXPECT_TRUE(has_run);
}

TEST(QueueClock, CountsOnlyTheTimeInWhichNoThreadWorksForTheCall) {
  const auto at = [](int seconds) {
    return QueueClock::Clock::time_point(std::chrono::seconds(seconds));
  };
  QueueClock clock;
  clock.TurnPosted(at(10));
  clock.TurnBegan(at(13));
  clock.TurnPosted(at(14));
  clock.TurnEnded(at(20));
  clock.TurnBegan(at(22));
  clock.TurnEnded(at(23));
  // The call waits for its reader here, and not for a thread.
  clock.TurnPosted(at(60));
  clock.TurnBegan(at(61));
  EXPECT_EQ(clock.queued(), std::chrono::seconds(3 + 2 + 1));
}

}  // namespace
}  // namespace lanesim::server
