// Tests "Auras" of docs/rules.md.

#include <cstdint>
#include <string>

#include "gtest/gtest.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

std::string DiesAt(int ms) { return OnceAt(ms, Damage(1'000'000, kSelf)); }

// Returns what a unit deals with its swings at 400 and 800 ms, behind an ally.
int64_t DealtBehind(const std::string& ally_has) {
  return Play({.a = {{.has = ally_has}, {.attack = 1, .interval = 400}}})
      .a.dealt[1];
}

TEST(Auras, EndWithTheirGiverAsAPassiveDoesNot) {
  const std::string aura = Aura("attack: 10", kAllies);
  EXPECT_EQ(DealtBehind(aura), 11 + 11);
  EXPECT_EQ(DealtBehind(aura + DiesAt(500)), 11 + 1);
  EXPECT_EQ(DealtBehind(aura + DiesAt(500) + Passive("revive_pct: 1")),
            11 + 11);
  EXPECT_EQ(DealtBehind(Passive("attack: 10", kAllies) + DiesAt(500)), 11 + 11);
}

TEST(Auras, StillCountForTheAbilitiesThatTheGiversDeathTriggers) {
  const std::string strike = Damage(0, kEnemies, "attack_pct: 100");
  const Ending end =
      Play({.a = {{.has = Aura("attack: 10", kAllies) + DiesAt(100) +
                          On(v1::TRIGGER_DEATH, strike)},
                  {.has = On(v1::TRIGGER_ALLY_DEATH, strike)}}});
  EXPECT_EQ(end.a.dealt, Numbers({10, 10}));
}

TEST(Auras, CountForTheFirstTimersButNotForConditions) {
  const Ending end = Play(
      {.a = {{.has = AtStart(Damage(1, kEnemies),
                             "conditions { total_hp {} at_least: 1001 }")}},
       .banner = Aura("interval_pct: -50 hp: 500", kAllies)});
  EXPECT_EQ(end.a.swings, Numbers({2}));
  EXPECT_EQ(end.a.hp, Numbers({1500}));
  EXPECT_EQ(end.a.dealt, Numbers({0}));
}

TEST(Auras, ReachEnemiesAndGiveBackTheHpThatTheyTook) {
  const auto enemies_hp = [](const std::string& more) {
    return Play({.a = {{.has = Aura("hp_pct: -20",
                                    Among(kEnemies, "lanes: LANE_BACK")) +
                               more},
                       {}},
                 .b = {{}, {.lane = kBack}}})
        .b.hp;
  };
  EXPECT_EQ(enemies_hp(""), Numbers({1000, 800}));
  EXPECT_EQ(enemies_hp(DiesAt(100)), Numbers({1000, 1000}));
}

TEST(Auras, OnlyCutHpToTheNewMaximumWhenTheyEnd) {
  const auto hp_after = [](int damage) {
    return Play({.a = {{.has = Aura("hp: 500", kAllies) + DiesAt(100)},
                       {.has = AtStart(Damage(damage, kSelf))}}})
        .a.hp[1];
  };
  EXPECT_EQ(hp_after(100), 1000);
  EXPECT_EQ(hp_after(600), 900);
}

TEST(Auras, LeaveHpAloneWhenOneGiverTakesOverFromAnother) {
  const auto hp_under = [](const char* limit) {
    return Play({.a = {{.has = DiesAt(100), .placed = "weapon: 'w'"},
                       {.placed = "weapon: 'w'"},
                       {.lane = kMid, .has = AtStart(Damage(100, kSelf))}},
                 .catalog = Weapon("w", Aura("hp: 500", kLaneBehind, limit))})
        .a.hp[2];
  };
  EXPECT_EQ(hp_under("max_copies: 1"), 1400);
  EXPECT_EQ(hp_under(""), 1500);
}

TEST(Auras, FollowMovesAndPulls) {
  const std::string to_back = Do("MOVE", kNeighbors, "lane: LANE_BACK");
  EXPECT_EQ(DealtBehind(Aura("attack: 10", kLaneBehind) +
                        OnceAt(500, Do("MOVE", kNeighbors, "lane: LANE_MID"))),
            1 + 11);
  EXPECT_EQ(DealtBehind(Aura("attack: 10", kNeighbors) + OnceAt(500, to_back)),
            11 + 1);
  const Ending end =
      Play({.a = {{.has = Aura("attack: 10", kNeighbors)},
                  {.interval = 400},
                  {.interval = 400, .has = OnceAt(500, Pull(kSelf))}}});
  EXPECT_EQ(end.a.dealt, Numbers({0, 20, 10}));
}

TEST(Auras, PassToTheNextNeighborAfterADeath) {
  const Ending end = Play({.a = {{.has = Aura("attack: 10", kNeighbors)},
                                 {.interval = 400, .has = DiesAt(500)},
                                 {.interval = 400}}});
  EXPECT_EQ(end.a.dealt, Numbers({0, 10, 10}));
}

TEST(Auras, ReachASummonAfterItsFirstTimerIsSet) {
  // It swings at 1100, 1600 and 2100 ms.
  const Ending end = Play({.banner = Aura("interval_pct: -50 attack: 1",
                                          Among(kAllies, "lanes: LANE_BACK")) +
                                     OnceAt(100, Summon("imp", kBack)),
                           .catalog = Kind("imp", {}),
                           .until = 2100});
  EXPECT_EQ(end.b.hp, Numbers({997}));
}

TEST(Auras, AreTheOnlyPassivesThatASummonGivesToOthers) {
  const Ending end =
      Play({.banner = AtStart(Summon("imp")),
            .catalog =
                Kind("imp", {.has = Aura("attack: 1", kNeighbors) +
                                    Aura("attack: 10", kAllies,
                                         "conditions { distinct_grades: 0 }") +
                                    Passive("attack: 100", kNeighbors)})});
  EXPECT_EQ(end.b.hp, Numbers({999}));
}

TEST(Auras, AreReviewedBetweenTheTwoSwingsOfOneAttack) {
  const Ending end =
      Play({.a = {{.attack = 100, .has = Passive("extra_attack_pct: 100")}},
            .b = {{.hp = 1, .has = Aura("defense: 50", kAllies)}, {}}});
  EXPECT_EQ(end.b.hp, Numbers({0, 900}));
}

TEST(Auras, ChangePricesBeforeTheTimersOfCastsAreSet) {
  const Ending end = Play(
      {.a = {{.has = Pool("max: 10 start: 10") +
                     Cast(10, Damage(1000, kEnemies))}},
       .b = {{.has = Aura("energy_cost: 1", kEnemies) + DiesAt(300)}, {}}});
  EXPECT_EQ(end.duration, 300);
}

}  // namespace
}  // namespace lanesim::engine_test
