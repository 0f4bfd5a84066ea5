// Tests that a battle offers pauses when it runs on a fiber.

#include "sim/base/fiber/fiber.h"

#include <string>

#include "gtest/gtest.h"
#include "sim/batch/plan.h"
#include "sim/catalog/builtin.h"
#include "sim/engine/battle.h"
#include "tests/sim/batch/fixtures.h"

namespace lanesim::fiber {
namespace {

// Plays the first deck against itself, and checks that pauses change nothing.
int PausesOfBattle(const batch::Plan& plan) {
  engine::Battle battle;
  const auto play = [&] {
    battle.Start(plan.setting(), *plan.lineup(0), *plan.lineup(0), /*seed=*/1);
    battle.Finish();
  };
  play();
  const engine::BattleResult unpaused = battle.result();
  Fiber fiber;
  fiber.Assign(play);
  int pauses = 0;
  while (!fiber.Run([] { return true; })) ++pauses;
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
