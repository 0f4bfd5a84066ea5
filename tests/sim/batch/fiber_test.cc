// Fibers, and the pauses that a battle offers on one.

#include "sim/base/fiber/fiber.h"

#include <functional>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>

#include "gtest/gtest.h"
#include "sim/base/fiber/append.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/fiber/thread_cached.h"
#include "sim/batch/plan.h"
#include "sim/catalog/builtin.h"
#include "sim/engine/battle.h"
#include "tests/sim/batch/fixtures.h"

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

// Plays the first deck against itself, and checks that pauses change nothing.
int PausesOfBattle(const batch::Plan& plan) {
  engine::Battle battle;
  const auto play = [&] {
    battle.Start(plan.setting(), *plan.lineup(0), *plan.lineup(0), /*seed=*/1);
    battle.Finish();
  };
  play();
  const engine::BattleResult unpaused = battle.result();
  const int pauses = CountPauses(play);
  EXPECT_EQ(battle.result(), unpaused);
  return pauses;
}

TEST(BattlePauses, ComeBetweenEvents) {
  EXPECT_GT(PausesOfBattle(*batch::PlanOf(batch::EndlessRequest(1))), 100);
}

TEST(BattlePauses, ComeInsideOneLongEvent) {
  // The engine counts passes on one path, and plain effects on another.
  for (const int times : {0, 8}) {
    v1::Catalog content = catalog::BuiltIn()->proto();
    v1::Unit& unit = *content.add_units();
    unit.set_id("healer");
    unit.set_hp(1);
    unit.set_interval_ms(1000);
    for (int i = 0; i < 8; ++i) {
      v1::Ability& ability = *unit.add_abilities();
      ability.set_id("heal" + std::to_string(i));
      ability.set_on(v1::TRIGGER_START);
      for (int j = 0; j < 8; ++j) {
        v1::Effect& effect = *ability.add_effects();
        effect.set_action(v1::ACTION_HEAL);
        effect.set_amount(1);
        effect.set_times(times);
        effect.mutable_to()->set_who(v1::WHO_ALLIES);
      }
    }
    // The start at time 0 is the battle's only event.
    v1::BatchSimulateRequest request =
        batch::RequestOf("decks {} matchups {} rules { time_limit_ms: 1 }");
    for (int i = 0; i < 12; ++i)
      request.mutable_decks(0)->add_front()->set_unit("healer");
    const auto plan = batch::Plan::Create(
        catalog::Catalog::Create(content).value(), request, batch::Limits());
    EXPECT_GT(PausesOfBattle(*plan.value()), 150) << times;
  }
}

}  // namespace
}  // namespace lanesim::fiber
