// Tests the rules of docs/rules.md that decide who is reached: the selectors by
// position, HP and attack, and a swing's taunt, cleave and dodge.

#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

// Returns the HP of a side of one, four and one units, after the unit with
// number `owner` has had these abilities. Units 1 and 4 are tagged red.
Numbers HpAround(int owner, const std::string& has) {
  std::vector<TestUnit> side = {{},
                                {.lane = kMid, .has = "tags: 'red' "},
                                {.lane = kMid},
                                {.lane = kMid},
                                {.lane = kMid, .has = "tags: 'red' "},
                                {.lane = kBack}};
  side[owner].has += has;
  return Play({.a = side}).a.hp;
}

TEST(Position, ChoosesAlikeForEffectsPassivesAndAuras) {
  const struct {
    int owner;
    std::string to;
    Numbers hp;
  } cases[] = {
      {2, std::string(kNeighbors), {1000, 999, 1000, 999, 1000, 1000}},
      {1, std::string(kNeighbors), {1000, 1000, 999, 1000, 1000, 1000}},
      {0, std::string(kNeighbors), {1000, 1000, 1000, 1000, 1000, 1000}},
      // A neighbor that fails the filter is not passed over for the next.
      {2, Among(kNeighbors, "tag: 'red'"), {1000, 999, 1000, 1000, 1000, 1000}},
      {2, std::string(kLaneAhead), {999, 1000, 1000, 1000, 1000, 1000}},
      {2, std::string(kLaneBehind), {1000, 1000, 1000, 1000, 1000, 999}},
      {5, std::string(kLaneAhead), {1000, 999, 999, 999, 999, 1000}},
      {0, Among(kLaneBehind, "tag: 'red'"), {1000, 999, 1000, 1000, 999, 1000}},
      {0, std::string(kLaneAhead), {1000, 1000, 1000, 1000, 1000, 1000}},
      {5, std::string(kLaneBehind), {1000, 1000, 1000, 1000, 1000, 1000}},
  };
  for (const auto& [owner, to, hp] : cases) {
    SCOPED_TRACE(testing::Message() << owner << " " << to);
    EXPECT_EQ(HpAround(owner, AtStart(Damage(1, to))), hp);
    EXPECT_EQ(HpAround(owner, Passive("hp: -1", to)), hp);
    EXPECT_EQ(HpAround(owner, Aura("hp: -1", to)), hp);
  }
}

TEST(Position, PassesOverTheFallenAndKeepsAFallenOwnersPlace) {
  EXPECT_EQ(
      HpAround(2, AtStart(Damage(1000, kNeighbors) + Damage(1, kNeighbors))),
      Numbers({1000, 0, 1000, 0, 999, 1000}));
  EXPECT_EQ(HpAround(2, AtStart(Damage(1000, kSelf)) +
                            On(v1::TRIGGER_DEATH, Damage(1, kNeighbors))),
            Numbers({1000, 999, 0, 999, 1000, 1000}));
}

TEST(Position, FollowsTheOwnersMove) {
  EXPECT_EQ(
      HpAround(2, AtStart(Do("MOVE", kSelf, "lane: LANE_BACK") +
                          Damage(1, kNeighbors) + Damage(10, kLaneAhead))),
      Numbers({1000, 990, 1000, 990, 990, 999}));
}

TEST(Position, DoesNotReachAcrossAnEmptyLane) {
  const Ending end =
      Play({.a = {{.has = AtStart(Damage(1, kLaneBehind))}, {.lane = kBack}}});
  EXPECT_EQ(end.a.hp, Numbers({1000, 1000}));
}

TEST(BestEnemy, IsTheFirstInLineWithTheLeastHpNow) {
  const Ending end = Play(
      {.b = {{.hp = 600}, {.has = AtStart(Damage(500, kSelf))}, {.hp = 500}},
       .banner = OnceAt(100, Damage(1, kLowestHpEnemy))});
  EXPECT_EQ(end.b.hp, Numbers({600, 499, 500}));
}

TEST(BestEnemy, IsTheFirstCandidateWithTheMostAttackNow) {
  const Ending end =
      Play({.b = {{.attack = 8},
                  {.attack = 1, .has = Passive("attack: 8")},
                  {.attack = 9},
                  {.lane = kBack}},
            .banner = AtStart(
                Damage(1, kHighestAttackEnemy) +
                Damage(10, Among(kHighestAttackEnemy, "lanes: LANE_BACK")))});
  EXPECT_EQ(end.b.hp, Numbers({1000, 999, 1000, 990}));
}

TEST(Taunt, NarrowsTheChoiceOfASwingsTargetOnly) {
  const auto hp_under = [](const std::string& has) {
    const std::string taunt = Passive("taunt: 1");
    return Play({.a = {{.attack = 10, .has = has}},
                 .b = {{},
                       {.has = taunt},
                       {.lane = kMid, .has = taunt},
                       {.lane = kMid, .has = taunt},
                       {.lane = kBack}}})
        .b.hp;
  };
  EXPECT_EQ(hp_under(""), Numbers({1000, 990, 1000, 1000, 1000}));
  EXPECT_EQ(hp_under(Passive("back_first: 1")),
            Numbers({1000, 1000, 990, 1000, 1000}));
  EXPECT_EQ(
      hp_under(Passive("pierce_pct: 50") + AtStart(Damage(1, kFirstEnemy))),
      Numbers({999, 990, 1000, 1000, 995}));
}

TEST(Taunt, EndsWithItsStatusOrItsUnit) {
  const auto hp_with = [](int hp) {
    return Play({.a = {{.attack = 10, .interval = 200}},
                 .b = {{}, {.hp = hp, .has = AtStart(Apply("loud", kSelf))}},
                 .catalog =
                     Status("loud", "duration_ms: 600 modifiers { taunt: 1 }")})
        .b.hp;
  };
  EXPECT_EQ(hp_with(1000), Numbers({980, 970}));
  EXPECT_EQ(hp_with(10), Numbers({960, 0}));
}

TEST(Cleave, AddsAShareOfThePowerAlongTheTargetsLane) {
  const auto hp_under = [](const char* modifiers) {
    return Play({.a = {{.attack = 100, .has = Passive(modifiers)}},
                 .b = {{}, {}, {}, {.lane = kBack}, {.lane = kBack}}})
        .b.hp;
  };
  EXPECT_EQ(hp_under("cleave_pct: 30"), Numbers({900, 970, 970, 1000, 1000}));
  EXPECT_EQ(hp_under("cleave_pct: 30 back_first: 1 opening_crits: 1"),
            Numbers({1000, 1000, 1000, 800, 940}));
  EXPECT_EQ(hp_under("cleave_pct: 30 splash_pct: 5"),
            Numbers({900, 965, 965, 995, 995}));
}

TEST(Dodge, SparesTheTargetItsHitButNotTheAttackerItsAbilities) {
  const Ending end = Play(
      {.a = {{.attack = 100,
              .has = Passive("lifesteal_pct: 100") +
                     AtStart(Damage(500, kSelf)) +
                     On(v1::TRIGGER_ATTACK, Damage(1, kOther))}},
       .b = {{.has = Passive("dodge_pct: 100 thorns_pct: 100") +
                     Pool("max: 1 per_hit: 1") + Cast(1, Damage(7, kEnemies)) +
                     On(v1::TRIGGER_HIT, Damage(7, kOther))}}});
  EXPECT_EQ(end.a.hp, Numbers({500}));
  EXPECT_EQ(end.b.hp, Numbers({999}));
}

TEST(Dodge, IsRolledByEachUnitThatASwingReachesOnItsOwnCounter) {
  // Of five swings, 40% dodges the third and the fifth, and 30% the fourth.
  const Ending end = Play(
      {.a = {{.attack = 10, .interval = 200, .has = Passive("cleave_pct: 10")}},
       .b = {{.has = Passive("dodge_pct: 40")},
             {.has = Passive("dodge_pct: 30")}},
       .rules = kCounter});
  EXPECT_EQ(end.b.hp, Numbers({970, 996}));
}

TEST(Dodge, IsNotRolledAgainstASwingForNothing) {
  const Ending end =
      Play({.b = {{.has = Passive("dodge_pct: 100") +
                          On(v1::TRIGGER_HIT, Damage(1, kOther))}}});
  EXPECT_EQ(end.a.hp, Numbers({999}));
}

TEST(Dodge, DrawsFromTheStreamOfTheSideThatDodges) {
  // Of 100, the stream from 0 gives 88, 43, 2 and 97, and that from 1 gives 56,
  // 74, 97 and 44. B has the second on seed 0, and the first on seed 1.
  Scenario scenario = {.a = {{.attack = 10, .interval = 250}},
                       .b = {{.has = Passive("dodge_pct: 50")}}};
  EXPECT_EQ(Play(scenario).b.hp, Numbers({970}));
  scenario.seed = 1;
  EXPECT_EQ(Play(scenario).b.hp, Numbers({980}));
}

}  // namespace
}  // namespace lanesim::engine_test
