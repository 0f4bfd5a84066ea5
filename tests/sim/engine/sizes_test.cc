// Tests the parts of "Actions" in docs/rules.md that go by a unit's stats: the
// terms of a size, `execute`, and summons that inherit stars.

#include <cstdint>
#include <string>

#include "gtest/gtest.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

// Returns the HP of an enemy at 400 of 1000, after the effects of a unit with
// 300 HP and 50 attack.
int64_t HurtEnemyAfter(const std::string& effects,
                       const std::string& enemy_has = "") {
  const std::string hurt = AtStart(Damage(600, kSelf, "ignores_defense: true"));
  return Play({.a = {{.hp = 300, .attack = 50, .has = OnceAt(100, effects)}},
               .b = {{.has = hurt + enemy_has}},
               .until = 100})
      .b.hp[0];
}

TEST(Sizes, AddUpTheirTermsForDamageHealsAndShields) {
  const std::string terms =
      "amount: 1 attack_pct: 5 own_max_hp_pct: 3 max_hp_pct: 4 "
      "missing_hp_pct: 10";
  constexpr int kSize = 1 + 2 + 9 + 40 + 60;
  EXPECT_EQ(HurtEnemyAfter(Do("DAMAGE", kEnemies, terms)), 400 - kSize);
  EXPECT_EQ(HurtEnemyAfter(Do("HEAL", kEnemies, terms)), 400 + kSize);
  EXPECT_EQ(
      HurtEnemyAfter(Do("SHIELD", kEnemies, terms) + Damage(200, kEnemies)),
      200 + kSize);
  EXPECT_EQ(
      HurtEnemyAfter(Do("DAMAGE", kEnemies, terms + " bonus { pct: 50 }")),
      400 - 168);
}

TEST(Sizes, ReadEachTargetAfreshInEachPass) {
  const Ending end = Play(
      {.b = {{}, {.hp = 2000}},
       .banner = AtStart(Damage(0, kEnemies, "max_hp_pct: 80") +
                         Do("HEAL", kEnemies, "missing_hp_pct: 50 times: 2"))});
  EXPECT_EQ(end.b.hp, Numbers({800, 1600}));
}

TEST(Sizes, HoldTheLargestTerms) {
  // The shield stops at 1,000,000,000, and ten times that takes it and the
  // unit.
  const std::string most = "max_hp_pct: 1000 own_max_hp_pct: 1000";
  const TestUnit giant = {
      .hp = 10'000'000, .has = Times(4, Passive("hp: 10000000 hp_pct: 1000"))};
  const auto hp_after = [&](const std::string& damage) {
    TestUnit shielded = giant;
    shielded.has +=
        AtStart(Do("SHIELD", kSelf, most) + Do("DAMAGE", kSelf, damage));
    return Play({.a = {shielded}}).a.hp[0];
  };
  EXPECT_EQ(hp_after("max_hp_pct: 101"), 990'000'000);
  EXPECT_EQ(hp_after(most + " bonus { pct: 1000 }"), 0);
}

TEST(Sizes, GrowWithAPerksLevel) {
  const Ending end =
      Play({.deck = "perks { perk: 'p' level: 3 }",
            .catalog =
                Entry("perks", "p",
                      "tier: 1 tags: 't' growth_pct: 50 " +
                          AtStart(Damage(0, kEnemies, "max_hp_pct: 25") +
                                  Damage(0, kEnemies, "missing_hp_pct: 5")))});
  EXPECT_EQ(end.b.hp, Numbers({1000 - 500 - 50}));
}

TEST(Execute, TakesAllHpAtOrBelowItsShare) {
  EXPECT_EQ(HurtEnemyAfter(Do("EXECUTE", kEnemies, "hp_pct: 40")), 0);
  EXPECT_EQ(HurtEnemyAfter(Do("EXECUTE", kEnemies, "hp_pct: 39")), 400);
}

TEST(Execute, IsStoppedOnlyByUndying) {
  const std::string execute = Do("EXECUTE", kEnemies, "hp_pct: 100");
  EXPECT_EQ(HurtEnemyAfter(execute, Passive("undying: 1")), 400);
  EXPECT_EQ(HurtEnemyAfter(
                execute, Passive("defense: 90 hit_cap_pct: 99 dodge_pct: 100") +
                             AtStart(Shield(5000, kSelf) +
                                     Do("WARD", kSelf, "amount: 1"))),
            0);
}

TEST(Execute, LeavesAUnitItsRevivalAndItsShield) {
  const Ending end = Play(
      {.a = {{.attack = 100,
              .has = OnceAt(100, Do("EXECUTE", kEnemies, "hp_pct: 100"))}},
       .b = {{.has = Passive("revive_pct: 50") + AtStart(Shield(70, kSelf))}}});
  EXPECT_EQ(end.b.hp, Numbers({470}));
}

TEST(Execute, IsAKillThatCountsAsDamageAndMayRepeat) {
  const std::string hurt = AtStart(Damage(900, kSelf));
  const Ending end =
      Play({.a = {{.has = OnceAt(100, Do("EXECUTE", kLowestHpEnemy,
                                         "hp_pct: 10 repeat_on_kill: true")) +
                          On(v1::TRIGGER_KILL, Damage(1, kSelf))}},
            .b = {{.has = hurt}, {}, {.has = hurt}}});
  EXPECT_EQ(end.b.hp, Numbers({0, 1000, 0}));
  EXPECT_EQ(end.a.dealt, Numbers({200}));
  EXPECT_EQ(end.a.hp, Numbers({998}));
}

TEST(InheritedStars, PassDownAChainOfSummonsThatAskForThem) {
  const auto heir = [](const std::string& unit) {
    return "effects { action: ACTION_SUMMON lane: LANE_MID inherits_stars: "
           "true unit: '" +
           unit + "' } ";
  };
  const auto total_hp = [&](const std::string& summon, const char* stars) {
    return Play({.a = {{.hp = 100, .has = AtStart(summon), .placed = stars}},
                 .catalog = Kind("imp", {.has = OnceAt(100, heir("egg"))}) +
                            Kind("egg", {.hp = 10'000})})
        .a.total_hp;
  };
  EXPECT_EQ(total_hp(heir("imp"), ""), 11'100);
  EXPECT_EQ(total_hp(heir("imp"), "stars: 2"), 19'980);
  EXPECT_EQ(total_hp(heir("imp"), "stars: 3"), 35'964);
  EXPECT_EQ(total_hp(Summon("imp"), "stars: 3"), 11'324);
}

}  // namespace
}  // namespace lanesim::engine_test
