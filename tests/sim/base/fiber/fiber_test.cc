#include "sim/base/fiber/fiber.h"

#include <functional>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>

#include "gtest/gtest.h"
#include "sim/base/fiber/containers.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/fiber/thread_cached.h"

namespace lanesim::fiber {
namespace {

bool Always() { return true; }

// Runs `task` with a pause at every chance.
int CountPauses(std::function<void()> task) {
  Fiber fiber;
  fiber.Assign(std::move(task));
  int pauses = 0;
  while (!fiber.Run(Always)) ++pauses;
  return pauses;
}

TEST(Fiber, PausesOnlyWhenAskedAndGoesOnInAnotherThread) {
  Fiber fiber;
  int steps = 0;
  fiber.Assign([&] {
    while (++steps < 10) MayPause();
  });
  EXPECT_FALSE(fiber.Run([&] { return steps == 3; }));
  EXPECT_EQ(steps, 3);
  std::thread([&] { EXPECT_FALSE(fiber.Run(Always)); }).join();
  EXPECT_EQ(steps, 4);
  EXPECT_TRUE(fiber.Run([] { return false; }));
  EXPECT_EQ(steps, 10);
}

TEST(Fiber, AStopIsSeenByItsOwnTaskAlone) {
  Fiber fiber;
  std::stop_source stop;
  fiber.Assign(
      [] {
        while (!StopRequested()) MayPause();
      },
      stop.get_token());
  EXPECT_FALSE(fiber.Run(Always));
  stop.request_stop();
  EXPECT_FALSE(StopRequested());
  EXPECT_TRUE(fiber.Run(Always));
  fiber.Assign([] { EXPECT_FALSE(StopRequested()); });
  EXPECT_TRUE(fiber.Run(Always));
}

TEST(Fiber, AnEmptyHandlerForbidsPauses) {
  EXPECT_EQ(CountPauses([] {
              {
                const ScopedPauseHandler no_pauses(nullptr);
                MayPause();
              }
              MayPause();
            }),
            1);
}

TEST(ThreadCached, IsReusedButNeverShared) {
  *ThreadCached<std::string>() = "kept";
  const ThreadCached<std::string> first;
  const ThreadCached<std::string> second;
  EXPECT_EQ(*first, "kept");
  EXPECT_EQ(*second, "");
}

TEST(Append, PausesWhileItCopiesAndWhileItGrows) {
  const std::string first(1 << 20, 'a');
  const std::string second(1 << 20, 'b');
  std::string joined = first;
  EXPECT_GE(CountPauses([&] { Append(joined, second); }), 6);
  EXPECT_TRUE(joined == first + second);
}

}  // namespace
}  // namespace lanesim::fiber
