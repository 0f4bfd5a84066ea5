// The engine leaves the tactical rules out of a battle in which neither deck
// can use them (see sim/engine/field.h). In these tests, the only use is
// indirect.

#include <string>

#include "gtest/gtest.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

std::string Nimble() {
  return Status("nimble", "modifiers { dodge_pct: 100 }");
}

TEST(TacticalRules, ApplyThroughAStatusOfEitherDeck) {
  const TestUnit dodger = {.has = AtStart(Apply("nimble", kSelf))};
  const TestUnit attacker = {.attack = 10};
  EXPECT_EQ(Play({.a = {dodger}, .b = {attacker}, .catalog = Nimble()}).a.hp,
            Numbers({1000}));
  EXPECT_EQ(Play({.a = {attacker}, .b = {dodger}, .catalog = Nimble()}).b.hp,
            Numbers({1000}));
}

TEST(TacticalRules, ApplyThroughAnOrder) {
  const Ending end =
      Play({.b = {{.attack = 10}},
            .deck = "orders { order: 'o' lane: LANE_FRONT at_ms: 100 }",
            .catalog = Nimble() + Entry("orders", "o",
                                        On(v1::TRIGGER_ORDER_GIVEN,
                                           Apply("nimble", kAllies)))});
  EXPECT_EQ(end.a.hp, Numbers({1000}));
}

TEST(TacticalRules, ApplyThroughAConditionalPassive) {
  const Ending end = Play({.a = {{.has = Passive("dodge_pct: 100", kSelf,
                                                 "while_hp_at_most_pct: 98")}},
                           .b = {{.attack = 10, .interval = 200}}});
  EXPECT_EQ(end.a.hp, Numbers({980}));
}

TEST(TacticalRules, ApplyThroughAChainOfSummons) {
  // The banner summons a hen, which lays an egg, which hatches two chicks. They
  // deal 1 damage between them, in a way that needs those rules.
  const std::string peck = Damage(1, kFirstEnemy);
  const std::string once = "max_uses: 1 ";
  for (const std::string& chick_has :
       {Every(100, peck, once + "max_copies: 1"),
        Aura("hp: -1", kEnemies, "max_copies: 1"),
        Pool("max: 1 start: 1") +
            Cast(1, peck + Do("DRAIN_ENERGY", kAllies, "amount: 1"))}) {
    const Ending end =
        Play({.banner = AtStart(Summon("hen")),
              .catalog =
                  Kind("hen", {.has = OnceAt(100, Summon("egg"))}) +
                  Kind("egg", {.has = OnceAt(100, Times(2, Summon("chick")))}) +
                  Kind("chick", {.has = chick_has})});
    EXPECT_EQ(end.b.hp, Numbers({999})) << chick_has;
  }
}

}  // namespace
}  // namespace lanesim::engine_test
