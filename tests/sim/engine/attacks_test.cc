// Tests "Attacks and damage" and "Settling" of docs/rules.md.

#include <string>

#include "gtest/gtest.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

TEST(AttackEvent, AttackAbilitiesFireBeforeHitAbilitiesEachOnTheOther) {
  const Ending end =
      Play({.a = {{.interval = 2000},
                  {.has = On(v1::TRIGGER_ATTACK,
                             Damage(1, kOther) + Shield(30, kSelf))}},
            .b = {{.has = On(v1::TRIGGER_HIT, Damage(100, kOther))}, {}}});
  EXPECT_EQ(end.a.hp, Numbers({1000, 930}));
  EXPECT_EQ(end.b.hp, Numbers({999, 1000}));
}

TEST(AttackEvent, OnlyTheTargetFiresHitAndOnlyIfItStands) {
  const std::string strike_back = On(v1::TRIGGER_HIT, Damage(1, kOther));
  const Ending end =
      Play({.a = {{.attack = 10, .has = Passive("area: 1")}},
            .b = {{.hp = 10, .has = strike_back}, {.has = strike_back}}});
  EXPECT_EQ(end.a.hp, Numbers({1000}));
}

TEST(AttackEvent, AnAttackerFelledByThornsFiresNothingAndSwingsNoMore) {
  const Ending end =
      Play({.a = {{.hp = 5,
                   .attack = 10,
                   .has = Passive("extra_attack_pct: 100") +
                          On(v1::TRIGGER_ATTACK, Damage(1, kOther))}},
            .b = {{.has = Passive("thorns_pct: 50")}}});
  EXPECT_EQ(end.b.hp, Numbers({990}));
}

TEST(AttackEvent, TheExtraSwingFiresNoAbilitiesAndHasNoExtraOfItsOwn) {
  const Ending end =
      Play({.a = {{.attack = 10,
                   .has = Passive("extra_attack_pct: 100") +
                          On(v1::TRIGGER_ATTACK, Damage(1, kOther))}},
            .b = {{.has = On(v1::TRIGGER_HIT, Damage(1, kOther))}}});
  EXPECT_EQ(end.a.swings, Numbers({2}));
  EXPECT_EQ(end.a.hp, Numbers({999}));
  EXPECT_EQ(end.b.hp, Numbers({979}));
}

TEST(AttackEvent, TheExtraSwingComesAfterSettlingAndNeedsAnEnemy) {
  Scenario scenario = {
      .a = {{.attack = 10, .has = Passive("extra_attack_pct: 100")}},
      .b = {{.hp = 10}}};
  EXPECT_EQ(Play(scenario).a.swings, Numbers({1}));
  scenario.b[0].has = On(v1::TRIGGER_DEATH, Summon("a0"));
  EXPECT_EQ(Play(scenario).a.dealt, Numbers({20}));
}

TEST(Swing, BackFirstTakesTheFirstOfTheRearmostLaneThatStands) {
  const Ending end =
      Play({.a = {{.attack = 10, .has = Passive("back_first: 1")}},
            .b = {{}, {.lane = kMid}, {.lane = kMid}, {.hp = 1, .lane = kBack}},
            .until = 2000});
  EXPECT_EQ(end.b.hp, Numbers({1000, 990, 1000, 0}));
}

TEST(Swing, OpeningCritsDoubleTheFirstSwingsWithoutARoll) {
  const Ending end = Play(
      {.a = {{.attack = 10, .has = Passive("opening_crits: 2")},
             {.attack = 10, .has = Passive("opening_crits: 2 crit_pct: 100")},
             {.attack = 10, .has = Passive("opening_crits: 2 crit_pct: 40")}},
       .rules = kCounter,
       .until = 4000});
  EXPECT_EQ(end.a.dealt, Numbers({60, 80, 60}));
}

TEST(Swing, RawDamageIsTheSumOfItsFourParts) {
  const auto hp_after = [](const std::string& modifiers) {
    return Play({.a = {{.attack = 100, .has = Passive(modifiers)}},
                 .b = {{.hp = 2000},
                       {.lane = kMid},
                       {.lane = kBack},
                       {.lane = kBack}}})
        .b.hp;
  };
  EXPECT_EQ(hp_after("area: 1"), Numbers({1900, 900, 900, 900}));
  EXPECT_EQ(hp_after("max_hp_damage_pct: 3"),
            Numbers({1840, 1000, 1000, 1000}));
  EXPECT_EQ(hp_after("splash_pct: 20"), Numbers({1900, 980, 980, 980}));
  EXPECT_EQ(hp_after("pierce_pct: 50"), Numbers({1900, 1000, 950, 1000}));
  EXPECT_EQ(hp_after("pierce_pct: 50 back_first: 1"),
            Numbers({2000, 1000, 850, 1000}));
  EXPECT_EQ(hp_after("area: 1 max_hp_damage_pct: 3 splash_pct: 20 pierce_pct: "
                     "50 crit_pct: 100"),
            Numbers({1740, 760, 660, 760}));
}

TEST(Swing, DefenseAppliesOnceToTheSum) {
  const Ending end =
      Play({.a = {{.attack = 5, .has = Passive("pierce_pct: 100")}},
            .b = {{.lane = kBack, .has = Passive("defense: 50")}}});
  EXPECT_EQ(end.b.hp, Numbers({995}));
}

TEST(Swing, TrueDamageIgnoresDefenseOfEitherSign) {
  const Ending end =
      Play({.a = {{.attack = 100, .has = Passive("area: 1 true_damage: 1")}},
            .b = {{.has = Passive("defense: 50")},
                  {.has = Passive("defense: -50")}}});
  EXPECT_EQ(end.b.hp, Numbers({900, 900}));
}

TEST(Swing, LifestealIsAShareOfAllTheHpLostTogether) {
  const Ending end =
      Play({.a = {{.attack = 50,
                   .has = Passive("area: 1 lifesteal_pct: 10") +
                          AtStart(Damage(500, kSelf))}},
            .b = {{.hp = 15}, {.has = AtStart(Shield(25, kSelf))}}});
  EXPECT_EQ(end.a.hp, Numbers({504}));
}

TEST(Swing, ThornsFollowLifestealIgnoreDefenseAndWorkWhenDown) {
  const std::string thorns = Passive("thorns_pct: 50");
  const Ending end =
      Play({.a = {{.attack = 100,
                   .has = Passive("area: 1 lifesteal_pct: 100 defense: 90")}},
            .b = {{.hp = 20, .has = thorns}, {.has = thorns}}});
  EXPECT_EQ(end.a.hp, Numbers({940}));
  EXPECT_EQ(end.b.dealt, Numbers({10, 50}));
}

TEST(Swing, ThornsThatTheBlowSwitchesOnAnswerIt) {
  const std::string thorns =
      Passive("thorns_pct: 50", kSelf, "while_hp_at_most_pct: 95");
  EXPECT_EQ(Play({.a = {{.attack = 100}}, .b = {{.has = thorns}}}).b.dealt,
            Numbers({50}));
  EXPECT_EQ(Play({.a = {{.attack = 100}}, .b = {{.hp = 20, .has = thorns}, {}}})
                .b.dealt,
            Numbers({10, 0}));
}

TEST(Swing, ThornsStopWithTheEnemyThatKillsTheAttacker) {
  const TestUnit thorny = {.has = Passive("thorns_pct: 50") +
                                  On(v1::TRIGGER_KILL, Heal(7, kSelf))};
  const Ending end =
      Play({.a = {{.hp = 60, .attack = 100, .has = Passive("area: 1")}},
            .b = {thorny, thorny, thorny}});
  EXPECT_EQ(end.b.dealt, Numbers({50, 10, 0}));
  EXPECT_EQ(end.b.hp, Numbers({900, 907, 900}));
}

TEST(Deal, DefenseRoundsDownAndComesBeforeShields) {
  const Ending end = Play(
      {.a = {{.attack = 99}},
       .b = {{.has = Passive("defense: 50") + AtStart(Shield(40, kSelf))}}});
  EXPECT_EQ(end.b.hp, Numbers({991}));
}

TEST(Deal, TheTimedShieldAbsorbsBeforeTheLastingOne) {
  const Ending end = Play(
      {.a = {{.attack = 100}},
       .b = {{.has = AtStart(Shield(80, kSelf) + Shield(150, kSelf, 1500))}},
       .until = 2000});
  EXPECT_EQ(end.b.hp, Numbers({980}));
}

TEST(Deal, AnUndyingUnitKeepsOneHp) {
  const Ending end = Play({.a = {{.attack = 5000}},
                           .b = {{.has = Passive("undying: 1")}},
                           .until = 2000});
  EXPECT_EQ(end.b.hp, Numbers({1}));
  EXPECT_EQ(end.a.dealt, Numbers({999}));
}

TEST(Deal, AConditionalPassiveIsJudgedBeforeTheBlow) {
  const Ending end =
      Play({.a = {{.attack = 1000}},
            .b = {{.has = Passive("undying: 1 defense: 50", kSelf,
                                  "while_hp_at_most_pct: 99")}}});
  EXPECT_EQ(end.b.hp, Numbers({0}));
}

TEST(Healing, StopsAtMaxHpAndCannotRaiseTheFallen) {
  const Ending end =
      Play({.a = {{.hp = 10}, {}},
            .banner = AtStart(Damage(10, kAllies) + Heal(50, kAllies))});
  EXPECT_EQ(end.a.hp, Numbers({0, 1000}));
}

TEST(Settling, AUnitRevivesOnceWithAtLeastOneHp) {
  Scenario scenario = {.a = {{.attack = 5000, .has = Passive("area: 1")}},
                       .b = {{.has = Passive("revive_pct: 30")},
                             {.hp = 10, .has = Passive("revive_pct: 1")},
                             {.has = Passive("revive_pct: 500")},
                             {.has = Passive("revive_pct: 20", kSelf,
                                             "while_hp_at_most_pct: 1")}}};
  EXPECT_EQ(Play(scenario).b.hp, Numbers({300, 1, 1000, 200}));
  scenario.until = 2000;
  EXPECT_EQ(Play(scenario).b.hp, Numbers({0, 0, 0, 0}));
}

TEST(Settling, ARevivedUnitKeepsItsStatusesAndTimersAndHasNotDied) {
  const Ending end =
      Play({.a = {{.has = Passive("revive_pct: 50") +
                          AtStart(Apply("sharp", kSelf)) +
                          OnceAt(500, Damage(1000, kSelf)) +
                          On(v1::TRIGGER_DEATH, Damage(100, kEnemies))}},
            .catalog = Status("sharp", "modifiers { attack: 7 }")});
  EXPECT_EQ(end.a.hp, Numbers({500}));
  EXPECT_EQ(end.a.dealt, Numbers({7}));
}

TEST(Settling, TheDeadHaveNoTimersAndNoStatuses) {
  const Ending end =
      Play({.a = {{.attack = 10,
                   .has = AtStart(Apply("sharp", kSelf) + Damage(1000, kSelf)) +
                          Every(100, Damage(100, kEnemies)) +
                          On(v1::TRIGGER_DEATH,
                             Damage(0, kEnemies, "attack_pct: 100"))},
                  {}},
            .catalog = Status("sharp", "modifiers { attack: 7 }")});
  EXPECT_EQ(end.a.dealt, Numbers({10, 0}));
}

TEST(Settling, KillComesBeforeDeathWhichComesBeforeTheWitnesses) {
  // The shield is there for the death's blow, and the heal comes after it.
  const Ending end = Play(
      {.a = {{.attack = 1,
              .has = On(v1::TRIGGER_ENEMY_DEATH, Heal(5, kSelf)) +
                     On(v1::TRIGGER_KILL, Shield(30, kSelf))}},
       .b = {{.hp = 1, .has = On(v1::TRIGGER_DEATH, Damage(100, kOther))}}});
  EXPECT_EQ(end.a.hp, Numbers({935}));
}

TEST(Settling, DeathsAreTakenInOwnerOrderAndWitnessedBannerFirst) {
  const auto dying = [](int mark) {
    return TestUnit{.hp = 1,
                    .has = On(v1::TRIGGER_DEATH, Mark(mark)) +
                           On(v1::TRIGGER_ALLY_DEATH, Mark(500))};
  };
  const Ending end = Play(
      {.a = {dying(1), dying(4), {.has = On(v1::TRIGGER_ALLY_DEATH, Mark(3))}},
       .b = {{}, {}, {}, {}, {}, {}},
       .banner = AtStart(Pull(kAllies) + Damage(1, kAllies)) +
                 On(v1::TRIGGER_ALLY_DEATH, Mark(2)),
       .rules = kCounter});
  EXPECT_EQ(end.b.hp, Numbers({999, 998, 997, 996, 998, 997}));
}

TEST(Settling, KillingAnAllyIsNoKillButTheKillerIsStillOther) {
  const Ending end =
      Play({.a = {{.hp = 1, .has = On(v1::TRIGGER_DEATH, Damage(10, kOther))},
                  {.has = AtStart(Damage(1, kAllies)) +
                          On(v1::TRIGGER_KILL, Damage(100, kSelf))}}});
  EXPECT_EQ(end.a.hp, Numbers({0, 989}));
}

TEST(Settling, AUnitKilledByABannerHasNoOther) {
  const Ending end =
      Play({.b = {{.has = On(v1::TRIGGER_DEATH, Mimic() + Damage(10, kOther) +
                                                    Damage(1, kEnemies))}},
            .banner = AtStart(Damage(1000, kEnemies))});
  EXPECT_EQ(end.a.hp, Numbers({999}));
}

TEST(Settling, DeathsChainWithinOneEvent) {
  const TestUnit bomb = {.has =
                             On(v1::TRIGGER_DEATH, Damage(1000, kFirstEnemy))};
  const Ending end = Play({.a = {bomb, bomb, {}},
                           .b = {bomb, bomb},
                           .banner = OnceAt(100, Damage(1000, kFirstEnemy))});
  EXPECT_EQ(end.a.hp, Numbers({0, 0, 1000}));
  EXPECT_EQ(end.duration, 100);
}

TEST(Settling, ASummonWitnessesADeathOnlyIfItCameBeforeTheWitnesses) {
  const auto enemy_hp = [](const std::string& fallen,
                           const std::string& banner) {
    return Play({.a = {{.has = AtStart(Damage(1000, kSelf)) + fallen}},
                 .banner = banner,
                 .catalog = Kind("imp", {.has = On(v1::TRIGGER_ALLY_DEATH,
                                                   Damage(1, kEnemies))})})
        .b.hp;
  };
  EXPECT_EQ(enemy_hp(On(v1::TRIGGER_DEATH, Summon("imp")), ""), Numbers({999}));
  EXPECT_EQ(enemy_hp("", On(v1::TRIGGER_ALLY_DEATH, Summon("imp"))),
            Numbers({1000}));
}

TEST(Settling, LowHpIsTriedOnceEvenIfItsRollFails) {
  const Ending end =
      Play({.a = {{.attack = 250, .has = Passive("area: 1")}},
            .b = {{.has = AtLowHp(75, Heal(100, kSelf))},
                  {.has = AtLowHp(75, Heal(100, kSelf), "chance_pct: 50")},
                  {.has = AtLowHp(24, Heal(100, kSelf))}},
            .rules = kCounter,
            .until = 3000});
  EXPECT_EQ(end.b.hp, Numbers({350, 250, 250}));
}

TEST(Settling, EachThresholdIsJudgedAfterTheAbilitiesBeforeIt) {
  const Ending end = Play(
      {.a = {{.has = AtStart(Damage(500, kSelf)) + AtLowHp(50, Heal(1, kSelf)) +
                     AtLowHp(50, Heal(10, kSelf))},
             {.has = AtLowHp(50, Heal(7, kSelf)) +
                     AtLowHp(100, Damage(500, kSelf))}}});
  EXPECT_EQ(end.a.hp, Numbers({501, 507}));
}

TEST(Settling, ATriedAbilityCallsForAnotherPass) {
  const Ending end = Play({.a = {{.has = AtLowHp(100, Damage(1000, kEnemies))}},
                           .b = {{.has = Passive("revive_pct: 10")}},
                           .until = 1});
  EXPECT_EQ(end.b.hp, Numbers({100}));
}

TEST(Settling, LowHpDoesNotSaveTheDeadButFiresForTheRevived) {
  const std::string rally = AtLowHp(50, Heal(1, kAllies));
  const Ending end =
      Play({.a = {{.has = rally}, {.has = rally + Passive("revive_pct: 10")}},
            .banner = AtStart(Damage(1000, kAllies))});
  EXPECT_EQ(end.a.hp, Numbers({0, 101}));
}

}  // namespace
}  // namespace lanesim::engine_test
