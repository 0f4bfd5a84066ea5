// Tests "Abilities" of docs/rules.md.

#include <string>

#include "gtest/gtest.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

TEST(Firing, MaxUsesCountsUsesAndNotFailedRolls) {
  const Ending end = Play(
      {.a = {{.has = Every(100, Damage(1, kEnemies),
                           "max_uses: 3 chance_pct: 50")},
             {.interval = 200,
              .has = On(v1::TRIGGER_ATTACK, Damage(1, kOther), "max_uses: 2")}},
       .rules = kCounter});
  EXPECT_EQ(end.a.dealt, Numbers({3, 2}));
}

TEST(Firing, AUseCountsEvenWithoutATarget) {
  const Ending end =
      Play({.a = {{.has = OnceAt(
                       100, Damage(1, Among(kEnemies, "lanes: LANE_FRONT")))}},
            .b = {{.lane = kBack, .has = OnceAt(150, Pull(kSelf))}}});
  EXPECT_EQ(end.b.hp, Numbers({1000}));
}

TEST(Firing, EachEffectSelectsWhenItsTurnComes) {
  const Ending end = Play({.a = {{.has = AtStart(Damage(1000, kFirstEnemy) +
                                                 Damage(1, kFirstEnemy))}},
                           .b = {{}, {}}});
  EXPECT_EQ(end.b.hp, Numbers({0, 999}));
}

TEST(Firing, EffectsOutlastTheirOwnerButItsNextAbilityDoesNot) {
  const Ending end =
      Play({.a = {{.has = AtStart(Damage(1000, kSelf) + Damage(1, kEnemies)) +
                          AtStart(Damage(10, kEnemies))}}});
  EXPECT_EQ(end.b.hp, Numbers({999}));
}

TEST(Triggers, TheDeathOfASummonCountsForBothSides) {
  const std::string witness = On(v1::TRIGGER_ALLY_DEATH, Damage(1, kSelf)) +
                              On(v1::TRIGGER_ENEMY_DEATH, Damage(10, kSelf));
  const Ending end =
      Play({.a = {{.has = witness + AtStart(Summon("imp"))}},
            .b = {{.has = witness}},
            .catalog = Kind("imp", {.has = OnceAt(100, Damage(1000, kSelf))})});
  EXPECT_EQ(end.a.hp, Numbers({999}));
  EXPECT_EQ(end.b.hp, Numbers({990}));
}

TEST(Selectors, WeakestAllyMissesTheMostHpAndIsTheFirstAmongEquals) {
  const std::string hurt = AtStart(Damage(50, kSelf));
  const Ending end =
      Play({.a = {{.hp = 20, .has = AtStart(Damage(19, kSelf))},
                  {.has = hurt + OnceAt(100, Heal(7, kWeakestAlly) +
                                                 Heal(1, kWeakestAlly))},
                  {.has = hurt + AtStart(Pull(kSelf))}}});
  EXPECT_EQ(end.a.hp, Numbers({1, 951, 957}));
}

TEST(Selectors, RandomOnesPickAmongTheMatchesInLineOrder) {
  const std::string to = Among(kRandomAlly, "lanes: [LANE_FRONT, LANE_BACK]");
  const Ending end =
      Play({.a = {{.has = AtStart(Damage(1, to) + Damage(2, to))},
                  {.lane = kMid},
                  {.lane = kBack}},
            .rules = kCounter});
  EXPECT_EQ(end.a.hp, Numbers({999, 1000, 998}));
}

TEST(Selectors, FiltersReadTheCurrentLaneAndInterval) {
  const Ending end = Play(
      {.b = {{}, {.lane = kBack, .has = "tags: 'red'"}},
       .banner = AtStart(
           Pull(Among(kFirstEnemy, "tag: 'red'")) + Apply("fast", kFirstEnemy) +
           Damage(1, Among(kEnemies, "lanes: LANE_FRONT")) +
           Damage(10, Among(kEnemies, "interval_at_most_ms: 500"))),
       .catalog = Status("fast", "modifiers { interval_ms: -500 }")});
  EXPECT_EQ(end.b.hp, Numbers({999, 989}));
}

TEST(Selectors, FiltersApplyToSelfAndOtherToo) {
  const Ending end = Play(
      {.a = {{.has = "grade: GRADE_HE " +
                     On(v1::TRIGGER_ATTACK,
                        Damage(1, Among(kSelf, "grade: GRADE_HE")) +
                            Damage(10, Among(kSelf, "grade: GRADE_WAW")) +
                            Damage(1, Among(kOther, "grade: GRADE_HE")) +
                            Damage(10, Among(kOther, "grade: GRADE_WAW")))}},
       .b = {{.has = "grade: GRADE_WAW"}}});
  EXPECT_EQ(end.a.hp, Numbers({999}));
  EXPECT_EQ(end.b.hp, Numbers({990}));
}

TEST(DamageAction, AddsAShareOfAttackAndIgnoresDefenseOnlyWhenItSaysSo) {
  const Ending end = Play(
      {.a = {{.attack = 31,
              .has = Passive("true_damage: 1") +
                     AtStart(Damage(5, kEnemies, "attack_pct: 50"))},
             {.has = AtStart(Damage(20, kEnemies, "ignores_defense: true"))}},
       .b = {{.has = Passive("defense: 50")}},
       .until = 1});
  EXPECT_EQ(end.a.dealt, Numbers({10, 20}));
}

TEST(DamageAction, ReadsTheOwnersAttackOncePerEffect) {
  const Ending end = Play(
      {.a = {{.attack = 10,
              .has = Passive("attack: 90", kSelf, "while_hp_at_most_pct: 99") +
                     AtStart(Damage(0, kAllies, "attack_pct: 100") +
                             Damage(0, kEnemies, "attack_pct: 100"))},
             {}},
       .until = 1});
  EXPECT_EQ(end.a.hp, Numbers({990, 990}));
  EXPECT_EQ(end.b.hp, Numbers({900}));
}

TEST(DamageAction, HasNoLifestealThornsOrHit) {
  const Ending end =
      Play({.a = {{.has = Passive("lifesteal_pct: 100") +
                          AtStart(Damage(500, kSelf) + Damage(100, kEnemies))}},
            .b = {{.has = Passive("thorns_pct: 50") +
                          On(v1::TRIGGER_HIT, Damage(1, kOther))}},
            .until = 1});
  EXPECT_EQ(end.a.hp, Numbers({500}));
}

TEST(ShieldAction, TimedShieldsPoolAndEndAtTheLatestExpiry) {
  const Ending end = Play(
      {.a = {{.attack = 100, .has = Passive("area: 1")}},
       .b = {{.has = AtStart(Shield(10, kSelf, 1000) + Shield(20, kSelf, 100))},
             {.has = AtStart(Shield(10, kSelf, 100) + Shield(20, kSelf, 1000))},
             {.has = AtStart(Shield(10, kSelf, 999) + Shield(20, kSelf))}}});
  EXPECT_EQ(end.b.hp, Numbers({930, 930, 920}));
}

TEST(ShieldAction, RunningEmptyDoesNotCancelTheExpiry) {
  const Ending end =
      Play({.a = {{.attack = 100}},
            .b = {{.has = AtStart(Shield(10, kSelf, 1000) + Damage(10, kSelf)) +
                          OnceAt(100, Shield(30, kSelf, 100))}}});
  EXPECT_EQ(end.b.hp, Numbers({930}));
}

TEST(ShieldAction, EachShieldHoldsABillion) {
  // 120 times 10,000,000 go in, and a blow of a billion and 7 comes.
  for (const int duration : {0, 600'000}) {
    const Ending end =
        Play({.a = {{.attack = 1'000'000,
                     .interval = 600'000,
                     .has = Passive("attack_pct: 900") +
                            OnceAt(12'000,
                                   Damage(7, kEnemies, "attack_pct: 10000"))}},
              .b = {{.has = Every(100, Shield(10'000'000, kSelf, duration))}},
              .until = 12'000});
    EXPECT_EQ(end.b.hp, Numbers({993}));
  }
}

TEST(SummonAction, AddsAUnitAtTheEndOfItsLane) {
  const Ending end =
      Play({.a = {{.attack = 600}},
            .b = {{.hp = 1, .has = AtStart(Summon("imp"))}, {.lane = kMid}},
            .catalog = Kind("imp", {}),
            .until = 2000});
  EXPECT_EQ(end.b.hp, Numbers({0, 1000}));
  EXPECT_EQ(end.b.total_hp, 1400);
}

TEST(SummonAction, ASideFieldsThirtyTwoUnitsTheDeadIncluded) {
  const Ending end = Play(
      {.a = {{.has = Every(100, Summon("imp", kBack) + Summon("imp", kBack))},
             {.hp = 1, .has = AtStart(Damage(1, kSelf))}},
       .catalog = Kind("imp", {.hp = 1}),
       .until = 5000});
  EXPECT_EQ(end.a.total_hp, 1000 + 30);
}

TEST(SummonAction, ASummonHasOnlyItsOwnPassivesToSelf) {
  const Ending end = Play(
      {.a = {{.has = AtStart(Summon("imp", kMid)), .placed = "stars: 2"}},
       .banner = Passive("hp: 200", kAllies),
       .catalog = Kind(
           "imp", {.hp = 100,
                   .has = Passive("hp: 1") +
                          Passive("hp: 2", Among(kSelf, "lanes: LANE_MID")) +
                          Passive("hp: 4", Among(kSelf, "lanes: LANE_BACK")) +
                          Passive("hp: 8", kAllies) +
                          Passive("hp: 16", kSelf,
                                  "conditions { own_lane: LANE_MID }")})});
  EXPECT_EQ(end.a.hp, Numbers({2000}));
  EXPECT_EQ(end.a.total_hp, 2103);
}

TEST(SummonAction, ASummonsTimersStartOnArrivalAndItsStartNeverFires) {
  Scenario scenario = {
      .a = {{.has = OnceAt(300, Summon("imp"))}},
      .catalog =
          Kind("imp", {.attack = 1,
                       .has = Every(1000, Damage(10, kEnemies)) +
                              AtStart(Damage(100, kEnemies)) +
                              Every(100, Damage(200, kEnemies),
                                    "conditions { count {} at_least: 1 }")}),
      .until = 1299};
  EXPECT_EQ(Play(scenario).a.dealt, Numbers({0}));
  scenario.until = 1300;
  EXPECT_EQ(Play(scenario).a.dealt, Numbers({11}));
}

// When a unit that has `abilities`, and would attack at 1000 ms, first does.
int FirstAttackAt(const std::string& abilities) {
  return Play({.a = {{.attack = 1000, .has = abilities}}, .until = 9000})
      .duration;
}

TEST(FreezeAction, DelaysTheAttackByWhatItAddsToTheHold) {
  const std::string frozen = AtStart(Freeze(500, kSelf));
  EXPECT_EQ(FirstAttackAt(frozen), 1500);
  EXPECT_EQ(FirstAttackAt(frozen + OnceAt(200, Freeze(500, kSelf))), 1700);
  EXPECT_EQ(FirstAttackAt(frozen + OnceAt(200, Freeze(100, kSelf))), 1500);
  EXPECT_EQ(FirstAttackAt(frozen + OnceAt(900, Freeze(100, kSelf))), 1600);
}

TEST(FreezeAction, ARunningAttackIsSetAgainFromTheEndOfTheHold) {
  const Ending end =
      Play({.a = {{.attack = 500}},
            .b = {{.has = On(v1::TRIGGER_HIT, Freeze(300, kOther))}},
            .until = 9000});
  EXPECT_EQ(end.duration, 2300);
}

TEST(StopTimeAction, DelaysAbilitiesTooWhichFreezeDoesNot) {
  const std::string finisher = Every(700, Damage(1000, kEnemies));
  EXPECT_EQ(FirstAttackAt(AtStart(StopTime(500, kSelf))), 1500);
  EXPECT_EQ(FirstAttackAt(AtStart(Freeze(500, kSelf)) + finisher), 700);
  EXPECT_EQ(FirstAttackAt(AtStart(StopTime(500, kSelf)) + finisher), 1200);
  // The two holds are separate.
  EXPECT_EQ(FirstAttackAt(AtStart(Freeze(900, kSelf) + StopTime(500, kSelf)) +
                          finisher),
            1200);
}

TEST(StopTimeAction, ARunningAbilityIsSetAgainFromTheEndOfTheHold) {
  const Ending end =
      Play({.a = {{.has = Every(
                       200, StopTime(300, kSelf) + Damage(500, kEnemies))}}});
  EXPECT_EQ(end.duration, 700);
}

TEST(StopTimeAction, StatusesAndShieldsRunOn) {
  const Ending end = Play(
      {.a = {{.has = AtStart(Apply("burn", kSelf) + Shield(500, kSelf, 150) +
                             StopTime(5000, kSelf))}},
       .catalog = Status("burn",
                         "duration_ms: 400 tick { every_ms: 100 damage: 1 }")});
  EXPECT_EQ(end.a.hp, Numbers({997}));
}

TEST(PullAction, MovesEachTargetInTurnToTheHeadOfTheFrontLane) {
  const Ending end =
      Play({.b = {{}, {.lane = kBack}, {.lane = kBack}},
            .banner = AtStart(Pull(Among(kEnemies, "lanes: LANE_BACK")) +
                              Mark(1) + Mark(2) + Mark(3)),
            .rules = kCounter});
  EXPECT_EQ(end.b.hp, Numbers({997, 998, 999}));
}

TEST(MimicAction, TakesEachBetterBaseStatOfTheDeadWithTheirStars) {
  const std::string copy = On(v1::TRIGGER_ENEMY_DEATH, Mimic());
  const Ending end =
      Play({.a = {{.hp = 100,
                   .attack = 1,
                   .has = copy + Passive("hp: 1") + AtStart(Damage(30, kSelf))},
                  {.hp = 5000, .attack = 40, .interval = 250, .has = copy}},
            .b = {{.attack = 10,
                   .interval = 500,
                   .has = Passive("hp: 9 attack: 9") +
                          OnceAt(100, Damage(9999, kSelf)),
                   .placed = "stars: 2"},
                  {}},
            .until = 1500});
  EXPECT_EQ(end.a.hp, Numbers({1771, 5000}));
  EXPECT_EQ(end.a.dealt, Numbers({2 * 15, 6 * 40}));
}

TEST(MimicAction, DoesNotRaiseADeadOwner) {
  const Ending end = Play(
      {.a = {{.attack = 50}},
       .b = {{.hp = 1,
              .has = On(v1::TRIGGER_DEATH,
                        Mimic() + Damage(0, kOther, "attack_pct: 100"))}}});
  EXPECT_EQ(end.a.hp, Numbers({950}));
  EXPECT_EQ(end.b.hp, Numbers({0}));
}

TEST(StatusAction, StacksMultiplyModifiersUpToTheLimit) {
  const Ending end =
      Play({.a = {{.has = On(v1::TRIGGER_ATTACK, Apply("rage", kSelf))}},
            .catalog = Status("rage", "max_stacks: 2 modifiers { attack: 10 }"),
            .until = 4000});
  EXPECT_EQ(end.a.dealt, Numbers({0 + 10 + 20 + 20}));
}

TEST(StatusAction, ApplyingAgainMovesTheExpiryButNotTheTick) {
  // Ticks at 300 with one stack, and at 600 and 900 with two.
  const Ending end = Play(
      {.a = {{.has = AtStart(Apply("burn", kEnemies)) +
                     OnceAt(400, Apply("burn", kEnemies))}},
       .catalog = Status(
           "burn",
           "max_stacks: 5 duration_ms: 500 tick { every_ms: 300 damage: 10 }"),
       .until = 5000});
  EXPECT_EQ(end.b.hp, Numbers({950}));
}

TEST(StatusAction, ExpiryRemovesEveryStackAndTheTick) {
  // Two stacks tick at 300; a new one at 800.
  const Ending end = Play(
      {.a = {{.has =
                  AtStart(Apply("burn", kEnemies) + Apply("burn", kEnemies)) +
                  OnceAt(500, Apply("burn", kEnemies))}},
       .catalog = Status(
           "burn",
           "max_stacks: 5 duration_ms: 400 tick { every_ms: 300 damage: 10 }"),
       .until = 5000});
  EXPECT_EQ(end.b.hp, Numbers({970}));
}

TEST(StatusAction, TheLatestToApplyItIsItsSourceEvenWhenDead) {
  const Ending end =
      Play({.a = {{.has = AtStart(Apply("burn", kEnemies))},
                  {.has = OnceAt(
                       350, Apply("burn", kEnemies) + Damage(1000, kSelf))}},
            .catalog = Status("burn", "tick { every_ms: 100 damage: 1 }")});
  EXPECT_EQ(end.a.dealt, Numbers({3, 7}));
}

TEST(StatusAction, ATickDealsPerStackAndIgnoresDefense) {
  const Ending end = Play(
      {.a = {{.has = AtStart(Apply("rot", kEnemies) + Apply("rot", kEnemies))}},
       .b = {{.hp = 150, .has = Passive("defense: 90")}},
       .catalog = Status("rot",
                         "max_stacks: 2 tick { every_ms: 1000 damage: 10 "
                         "damage_max_hp_pct: 3 }")});
  EXPECT_EQ(end.b.hp, Numbers({150 - 2 * (10 + 4)}));
}

TEST(StatusAction, ATickHealsPerStack) {
  const Ending end =
      Play({.a = {{.has = AtStart(Damage(500, kSelf) + Apply("mend", kSelf) +
                                  Apply("mend", kSelf))}},
            .catalog = Status(
                "mend", "max_stacks: 2 tick { every_ms: 500 heal: 30 }")});
  EXPECT_EQ(end.a.hp, Numbers({620}));
}

}  // namespace
}  // namespace lanesim::engine_test
