// Tests "Timers", "The end" and "Chance" of docs/rules.md.

#include <string>

#include "gtest/gtest.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

TEST(Phases, SupportComesBeforeAttacks) {
  // The heal finds nothing to heal, and the shield is up in time.
  const Ending end = Play(
      {.a = {{.attack = 100}},
       .b = {{.has = Every(1000, Heal(50, kAllies) + Shield(30, kSelf))}}});
  EXPECT_EQ(end.b.hp, Numbers({930}));
}

TEST(Phases, TicksComeBeforeAttacks) {
  const Ending end =
      Play({.a = {{.attack = 100, .has = AtStart(Apply("doom", kSelf))}},
            .catalog = Status("doom", "tick { every_ms: 1000 damage: 1000 }")});
  EXPECT_EQ(end.a.swings, Numbers({0}));
}

TEST(Phases, AnAbilityThatNamesAnEnemyOrSummonsComesAfterAttacks) {
  for (const std::string& effect : {Heal(1, kEnemies), Heal(1, kFirstEnemy),
                                    Heal(1, kRandomEnemy), Summon("b0")}) {
    const Ending end =
        Play({.a = {{.has = Every(1000, Shield(100, kSelf) + effect)}},
              .b = {{.attack = 100}}});
    EXPECT_EQ(end.a.hp, Numbers({900})) << effect;
  }
}

TEST(Phases, ExpiriesComeLast) {
  const Ending end = Play(
      {.a = {{.has = AtStart(Shield(30, kSelf, 1000) + Apply("guard", kSelf))}},
       .b = {{.has = Every(1000, Damage(100, kEnemies))}},
       .catalog =
           Status("guard", "duration_ms: 1000 modifiers { defense: 50 }")});
  EXPECT_EQ(end.a.hp, Numbers({980}));
}

TEST(SpeedTieBreak, TheShorterWaitAttacksFirstAndUnderFifoTheOlderTimer) {
  Scenario scenario = {.a = {{.hp = 100, .attack = 100}},
                       .b = {{.hp = 100, .attack = 50, .interval = 500}}};
  EXPECT_EQ(Play(scenario).outcome, v1::OUTCOME_B_WINS);
  scenario.rules = kFifo;
  scenario.seed = 1;
  EXPECT_EQ(Play(scenario).outcome, v1::OUTCOME_A_WINS);
}

TEST(SpeedTieBreak, EqualWaitsGoByNumberAndNotByLine) {
  const Ending end = Play(
      {.a = {{.attack = 600}, {.attack = 600, .has = AtStart(Pull(kSelf))}}});
  EXPECT_EQ(end.a.dealt, Numbers({600, 400}));
}

TEST(SpeedTieBreak, AFrozenAttackKeepsItsWait) {
  const Ending end = Play({.a = {{.attack = 600, .interval = 900},
                                 {.attack = 600,
                                  .interval = 500,
                                  .has = AtStart(Freeze(400, kSelf))}}});
  EXPECT_EQ(end.a.dealt, Numbers({400, 600}));
}

TEST(SpeedTieBreak, AbilitiesGoByOwnerAndThenAsHeld) {
  const Ending end =
      Play({.a = {{.has = Every(1000, Mark(2)) + Every(1000, Mark(3))},
                  {.has = Every(500, Mark(4), "chance_pct: 50")}},
            .b = {{}, {}, {}, {}},
            .banner = Every(1000, Mark(1)),
            .rules = kCounter});
  EXPECT_EQ(end.b.hp, Numbers({999, 998, 997, 996}));
}

TEST(SpeedTieBreak, StatusesGoByIdAndBeforeAbilities) {
  // "s10" heals nothing, "s9" takes 100, and the ability gives 1 back.
  Scenario scenario = {
      .a = {{.has = Every(1000, Heal(1, kSelf)) +
                    AtStart(Apply("s9", kSelf) + Apply("s10", kSelf))}},
      .catalog = Status("s9", "tick { every_ms: 1000 damage: 100 }") +
                 Status("s10", "tick { every_ms: 1000 heal: 30 }")};
  EXPECT_EQ(Play(scenario).a.hp, Numbers({901}));
  // FIFO has the very opposite order.
  scenario.rules = kFifo;
  EXPECT_EQ(Play(scenario).a.hp, Numbers({930}));
}

TEST(FifoTieBreak, AMovedTimerGoesToTheBack) {
  const Ending end = Play({.a = {{.attack = 600,
                                  .interval = 500,
                                  .has = AtStart(Freeze(500, kSelf))},
                                 {.attack = 600}},
                           .rules = kFifo});
  EXPECT_EQ(end.a.dealt, Numbers({400, 600}));
}

TEST(FifoTieBreak, AFreezeThatGainsNoTimeIsNoMove) {
  const Ending end =
      Play({.a = {{.attack = 600, .has = AtStart(Freeze(0, kSelf))},
                  {.attack = 600}},
            .rules = kFifo});
  EXPECT_EQ(end.a.dealt, Numbers({600, 400}));
}

TEST(FifoTieBreak, AMoveToTheSameTimeCounts) {
  // Both statuses end at 1000 ms, on a unit with 100 HP of 1000. If the flat
  // one ends first, max HP goes to 500 and back up, and HP gains 500. Otherwise
  // it goes to 2000 and back down, and HP gains 1000, which is cut.
  const auto hp_after = [](const std::string& again) {
    const std::string effects = Apply("flat", kSelf) + Apply("half", kSelf) +
                                again + Damage(900, kSelf);
    return Play(
               {.a = {{.has = AtStart(effects)}},
                .catalog =
                    Status("flat", "duration_ms: 1000 modifiers { hp: 1000 }") +
                    Status("half",
                           "duration_ms: 1000 modifiers { hp_pct: -50 }"),
                .rules = kFifo})
        .a.hp;
  };
  EXPECT_EQ(hp_after(""), Numbers({600}));
  EXPECT_EQ(hp_after(Apply("flat", kSelf)), Numbers({1000}));
}

TEST(Waits, AChangeOfStatsDoesNotMoveATimerThatIsSet) {
  const Ending end =
      Play({.a = {{.has = AtStart(Apply("fast", kSelf)) +
                          Every(1000, Damage(1, kEnemies))}},
            .catalog = Status(
                "fast", "modifiers { interval_pct: -75 cooldown_pct: -50 }"),
            .until = 2000});
  EXPECT_EQ(end.a.swings, Numbers({5}));  // At 1000, then every 250.
  EXPECT_EQ(end.a.dealt, Numbers({3}));   // At 1000, then every 500.
}

TEST(Waits, CooldownScalesAnAbilitysWaitWithinItsRange) {
  const auto cooled = [](const std::string& passives, int every) {
    return TestUnit{.has = passives + Every(every, Damage(1, kEnemies))};
  };
  const std::string slowest = Passive("cooldown_pct: 1000");
  const Ending end = Play({.a = {cooled(Passive("cooldown_pct: -99"), 2000),
                                 cooled(Passive("cooldown_pct: -90"), 200),
                                 cooled(slowest + slowest, 100)},
                           .until = 2200});
  // Waits of 200, 100 and 1100.
  EXPECT_EQ(end.a.dealt, Numbers({11, 22, 2}));
}

TEST(Waits, AnEventSetsItsTimerAfterSettling) {
  const Ending end = Play(
      {.a = {{.attack = 1, .has = On(v1::TRIGGER_KILL, Apply("fast", kSelf))}},
       .b = {{.hp = 1}, {}},
       .catalog = Status("fast", "modifiers { interval_ms: -500 }"),
       .until = 1500});
  EXPECT_EQ(end.a.swings, Numbers({2}));
}

TEST(TheStart, AnOwnerThatIsDownAtItsTurnDoesNotFireEvenIfItRevives) {
  const Ending end = Play({.a = {{.has = AtStart(Damage(1000, kEnemies))}},
                           .b = {{.has = Passive("revive_pct: 10") +
                                         AtStart(Damage(1, kEnemies))}}});
  EXPECT_EQ(end.a.hp, Numbers({1000}));
  EXPECT_EQ(end.b.hp, Numbers({100}));
}

TEST(TheEnd, ABattleCanEndAtTimeZero) {
  const Ending end = Play({.b = {{.has = AtStart(Damage(1000, kEnemies))}}});
  EXPECT_EQ(end.outcome, v1::OUTCOME_B_WINS);
  EXPECT_EQ(end.reason, v1::END_REASON_ELIMINATION);
  EXPECT_EQ(end.duration, 0);
}

TEST(TheEnd, AMutualWipeOutIsADraw) {
  const Ending end = Play({.a = {{.attack = 1000, .interval = 700}},
                           .b = {{.has = Passive("thorns_pct: 100")}}});
  EXPECT_EQ(end.outcome, v1::OUTCOME_DRAW);
  EXPECT_EQ(end.reason, v1::END_REASON_ELIMINATION);
  EXPECT_EQ(end.duration, 700);
}

TEST(TheEnd, AnEventAtTheTimeLimitRuns) {
  Scenario scenario = {.a = {{.attack = 1000}}};
  EXPECT_EQ(Play(scenario).reason, v1::END_REASON_ELIMINATION);
  scenario.until = 999;
  const Ending end = Play(scenario);
  EXPECT_EQ(end.reason, v1::END_REASON_TIME_LIMIT);
  EXPECT_EQ(end.duration, 999);
}

TEST(TheEnd, HpTotalsDecideOnlyWhenAskedAndCountSummonsButNotShields) {
  Scenario scenario = {.a = {{.has = AtStart(Shield(500, kSelf))}},
                       .b = {{.has = AtStart(Summon("imp"))}},
                       .catalog = Kind("imp", {.hp = 1})};
  EXPECT_EQ(Play(scenario).outcome, v1::OUTCOME_DRAW);
  scenario.rules = "on_time_limit: ON_TIME_LIMIT_HP_TOTAL";
  EXPECT_EQ(Play(scenario).outcome, v1::OUTCOME_B_WINS);
  scenario.a[0].hp = 1001;
  EXPECT_EQ(Play(scenario).outcome, v1::OUTCOME_DRAW);
  scenario.a[0].hp = 1002;
  EXPECT_EQ(Play(scenario).outcome, v1::OUTCOME_A_WINS);
}

TEST(TheEnd, DamageDealtIsTheHpThatEnemiesLost) {
  const Ending end =
      Play({.a = {{.attack = 500, .has = AtStart(Damage(7, kAllies))}},
            .b = {{.hp = 100}, {}},
            .banner = AtStart(Damage(30, kEnemies) + Shield(5, kEnemies))});
  EXPECT_EQ(end.a.dealt, Numbers({70}));
}

TEST(TheEnd, APlacementIsCreditedWithItsSummonsAndTheirs) {
  const Ending end = Play(
      {.a = {{}, {.has = AtStart(Summon("child"))}},
       .banner = AtStart(Summon("grandchild")),
       .catalog = Kind("child", {.attack = 10,
                                 .has = OnceAt(100, Summon("grandchild"))}) +
                  Kind("grandchild", {.attack = 1, .interval = 900})});
  EXPECT_EQ(end.a.dealt, Numbers({0, 11}));
  EXPECT_EQ(end.a.swings, Numbers({1, 1}));
  EXPECT_EQ(end.b.hp, Numbers({988}));
}

// SplitMix64's published outputs give pick(100) = 88, 43, 2, 97 from state 0,
// and 56, 74, 97, 44 from state 1.

// Four rolls at the start; each success deals its own digit.
std::string FourRolls(int percent) {
  std::string abilities;
  for (const int digit : {1000, 100, 10, 1}) {
    abilities += AtStart(Damage(digit, kEnemies),
                         "chance_pct: " + std::to_string(percent));
  }
  return abilities;
}

TEST(SeededChance, EachSideHasItsOwnStream) {
  const TestUnit roller = {.hp = 9999, .has = FourRolls(57)};
  Ending end = Play({.a = {roller}, .b = {roller}});
  EXPECT_EQ(end.a.dealt, Numbers({110}));
  EXPECT_EQ(end.b.dealt, Numbers({1001}));
  end = Play({.a = {roller}, .b = {roller}, .seed = 1});
  EXPECT_EQ(end.a.dealt, Numbers({1001}));
  EXPECT_EQ(end.b.dealt, Numbers({110}));
}

TEST(SeededChance, ARollSucceedsBelowItsPercentage) {
  EXPECT_EQ(Play({.a = {{.has = FourRolls(43)}}}).a.dealt, Numbers({10}));
  EXPECT_EQ(Play({.a = {{.has = FourRolls(44)}}}).a.dealt, Numbers({110}));
}

TEST(SeededChance, CertainRollsAndEmptyPicksDrawNothingButAPickOfOneDoes) {
  const auto after = [](const std::string& first) {
    return Play({.a = {{.has = first + FourRolls(50)}}, .b = {{.hp = 9999}}})
        .a.dealt;
  };
  EXPECT_EQ(after(AtStart(Heal(1, kSelf), "chance_pct: 100")), Numbers({110}));
  EXPECT_EQ(after(AtStart(Heal(1, Among(kRandomAlly, "lanes: LANE_MID")))),
            Numbers({110}));
  // The fifth draw is 10.
  EXPECT_EQ(after(AtStart(Heal(1, kRandomAlly))), Numbers({1101}));
}

TEST(SeededChance, APickScalesTheDrawToTheCandidates) {
  const Ending end = Play({.a = {{.has = AtStart(Mark(1) + Mark(2) + Mark(3))}},
                           .b = {{}, {}, {}}});
  EXPECT_EQ(end.b.hp, Numbers({997, 998, 999}));
}

TEST(CounterChance, EachAbilityCritAndExtraAttackCountsByItself) {
  const std::string proc = Every(1000, Damage(1, kEnemies), "chance_pct: 40");
  const Ending end =
      Play({.a = {{.has = proc + proc},
                  {.attack = 1, .has = Passive("crit_pct: 40")},
                  {.attack = 1,
                   .has = Passive("crit_pct: 30 extra_attack_pct: 70")}},
            .rules = kCounter,
            .until = 4000});
  // 160 holds one success; 280 holds two, and six swings' 180 holds one.
  EXPECT_EQ(end.a.dealt, Numbers({2, 5, 7}));
}

TEST(CounterChance, RollsAreNotPicksAndPicksWrapAround) {
  const Ending end = Play(
      {.a = {{.has = AtStart(Mark(1)) + AtStart(Mark(500), "chance_pct: 1") +
                     AtStart(Mark(10) + Mark(100))}},
       .b = {{}, {}},
       .rules = kCounter,
       .seed = 12345});
  EXPECT_EQ(end.b.hp, Numbers({899, 990}));
}

}  // namespace
}  // namespace lanesim::engine_test
