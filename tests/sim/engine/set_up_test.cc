// Tests "Inputs", "Names and orders", "Stats" and "Set-up" of docs/rules.md.

#include <string>

#include "gtest/gtest.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

TEST(Inputs, TheTimeLimitIsAMinuteByDefault) {
  EXPECT_EQ(Play({.until = 0}).duration, 60'000);
}

TEST(Inputs, EachTerrainAddsItsTimeOnceAndAppliesToBothSides) {
  const Ending end = Play(
      {.catalog = Entry("terrain", "fog", "extra_time_ms: 500") +
                  Entry("terrain", "hill",
                        "extra_time_ms: 250 " + Passive("hp: 7", kAllies)) +
                  Entry("terrain", "unused",
                        "extra_time_ms: 9 " + Passive("hp: 90", kAllies)),
       .rules = "terrain: ['fog', 'hill']"});
  EXPECT_EQ(end.duration, 1750);
  EXPECT_EQ(end.a.hp, Numbers({1007}));
  EXPECT_EQ(end.b.hp, Numbers({1007}));
}

TEST(Inputs, ATerrainThatIsListedTwiceCountsTwice) {
  const Ending end =
      Play({.catalog = Entry("terrain", "fog",
                             "extra_time_ms: 500 " + Passive("hp: 7", kAllies)),
            .rules = "terrain: ['fog', 'fog']"});
  EXPECT_EQ(end.duration, 2000);
  EXPECT_EQ(end.a.hp, Numbers({1014}));
}

TEST(Inputs, SynergiesCanBeDisabled) {
  Scenario scenario = {.catalog =
                           Entry("synergies", "s", Passive("hp: 7", kAllies))};
  EXPECT_EQ(Play(scenario).b.hp, Numbers({1007}));
  scenario.rules = "disable_synergies: true";
  EXPECT_EQ(Play(scenario).b.hp, Numbers({1000}));
}

TEST(Inputs, EachRepeatBringsItsAbilitiesAgain) {
  const Ending end =
      Play({.a = {{.has = Passive("hp: 10", kAllies)}},
            .banner = Passive("hp: 1", kAllies),
            .deck = "front { unit: 'a0' } artifacts: ['banner', 'banner']"});
  EXPECT_EQ(end.a.hp, Numbers({1023, 1023}));
}

TEST(Inputs, ACustomUnitTakesStarsAndBonuses) {
  const Ending end = Play(
      {.a = {}, .deck = R"pb(mid {
                               custom { hp: 100 attack: 10 interval_ms: 500 }
                               stars: 2
                               bonus_hp: 5
                               bonus_attack: 1
                             })pb"});
  EXPECT_EQ(end.a.hp, Numbers({185}));
  EXPECT_EQ(end.a.dealt, Numbers({2 * 16}));
}

TEST(Orders, SideALeadsOnEvenSeeds) {
  Scenario duel = {.a = {{.attack = 1000}}, .b = {{.attack = 1000}}, .seed = 6};
  EXPECT_EQ(Play(duel).outcome, v1::OUTCOME_A_WINS);
  duel.seed = 7;
  EXPECT_EQ(Play(duel).outcome, v1::OUTCOME_B_WINS);
}

TEST(Orders, LineOrderIsFrontThenMidThenBack) {
  const Ending end =
      Play({.a = {{.attack = 600}},
            .b = {{.hp = 1}, {.hp = 1}, {.lane = kMid}, {.lane = kBack}},
            .until = 3000});
  EXPECT_EQ(end.b.hp, Numbers({0, 0, 400, 1000}));
}

TEST(Orders, NobodyMovesUpWhenAnotherDies) {
  const Ending end =
      Play({.a = {{.attack = 1,
                   .has = OnceAt(
                       1000, Damage(5, Among(kEnemies, "lanes: LANE_FRONT")))}},
            .b = {{.hp = 1}, {.lane = kMid}}});
  EXPECT_EQ(end.b.hp, Numbers({0, 1000}));
}

TEST(Orders, TheBannerHoldsSynergiesThenTerrainThenArtifacts) {
  const Ending end =
      Play({.b = {{}, {}, {}, {}, {}, {}},
            .deck = "artifacts: ['y', 'x']",
            .catalog = Entry("artifacts", "x", AtStart(Mark(6))) +
                       Entry("artifacts", "y", AtStart(Mark(5))) +
                       Entry("terrain", "x", AtStart(Mark(4))) +
                       Entry("terrain", "y", AtStart(Mark(3))) +
                       Entry("synergies", "y", AtStart(Mark(1))) +
                       Entry("synergies", "x", AtStart(Mark(2))),
            .rules = std::string(kCounter) + "terrain: ['y', 'x']"});
  EXPECT_EQ(end.b.hp, Numbers({999, 998, 997, 996, 995, 994}));
}

TEST(Orders, AUnitHoldsItsOwnAbilitiesThenWeaponArmorAccessory) {
  const Ending end = Play(
      {.a = {{.has = AtStart(Mark(1)) + AtStart(Mark(2)),
              .placed = "weapon: 'z' armor: 'y' accessory: 'x'"}},
       .b = {{}, {}, {}, {}, {}},
       .catalog =
           Entry("equipment", "x", "slot: SLOT_ACCESSORY " + AtStart(Mark(5))) +
           Entry("equipment", "y", "slot: SLOT_ARMOR " + AtStart(Mark(4))) +
           Entry("equipment", "z", "slot: SLOT_WEAPON " + AtStart(Mark(3))),
       .rules = kCounter});
  EXPECT_EQ(end.b.hp, Numbers({999, 998, 997, 996, 995}));
}

TEST(Orders, TheFollowersBannerComesBeforeTheLeadersUnits) {
  const Ending end = Play({.b = {{.has = AtStart(Damage(1000, kEnemies))}},
                           .banner = AtStart(Damage(1000, kEnemies)),
                           .seed = 1});
  EXPECT_EQ(end.outcome, v1::OUTCOME_A_WINS);
}

TEST(Orders, TheBannerHasNoStatsAndIsNoTarget) {
  const Ending end =
      Play({.banner = Passive("attack: 50 cooldown_pct: -50", kAllies) +
                      Every(1000, Damage(1, kEnemies, "attack_pct: 100") +
                                      Damage(9, kSelf))});
  EXPECT_EQ(end.a.hp, Numbers({1000}));
  EXPECT_EQ(end.b.hp, Numbers({1000 - 50 - 1}));
}

TEST(Stats, StarsScaleHpAndAttackRoundingDown) {
  const Ending end =
      Play({.a = {{.hp = 101, .attack = 11, .placed = "stars: 1"},
                  {.hp = 101, .attack = 11, .placed = "stars: 2"},
                  {.hp = 101, .attack = 11, .placed = "stars: 3"}}});
  EXPECT_EQ(end.a.hp, Numbers({101, 181, 327}));
  EXPECT_EQ(end.a.dealt, Numbers({11, 16, 24}));
}

TEST(Stats, FlatsAddBeforePercentagesWhichAddToEachOther) {
  const Ending end = Play(
      {.a = {{.attack = 10,
              .has = Passive("hp: 100 hp_pct: 10 attack: 4 attack_pct: 25") +
                     Passive("hp_pct: 20 attack_pct: 25"),
              .placed = "bonus_hp: 1 bonus_attack: 1"}}});
  EXPECT_EQ(end.a.hp, Numbers({1431}));   // 130% of 1101
  EXPECT_EQ(end.a.dealt, Numbers({22}));  // 150% of 15
}

TEST(Stats, HpAndAttackStayInTheirRanges) {
  const Ending end = Play(
      {.a = {{.attack = 100, .has = Passive("hp_pct: -500 attack_pct: -500")},
             {.attack = 100, .has = Passive("hp: -5000 attack: -5000")},
             {.hp = 10'000'000,
              .has = Passive("hp: 10000000 hp_pct: 1000 attack: 10000000 "
                             "attack_pct: 1000") +
                     Passive("hp_pct: 1000") + Passive("hp_pct: 1000"),
              .placed = "stars: 3"}},
       .b = {{.hp = 10'000'000, .has = Passive("hp_pct: 1000")}}});
  EXPECT_EQ(end.a.hp, Numbers({100, 1, 1'000'000'000}));
  EXPECT_EQ(end.a.dealt, Numbers({10, 0, 100'000'000}));
}

TEST(Stats, TheIntervalStaysInItsRange) {
  Scenario scenario = {
      .a = {{.interval = 1},
            {.has = Passive("interval_ms: -500 interval_pct: -50")}}};
  EXPECT_EQ(Play(scenario).a.swings, Numbers({5, 4}));
  scenario.rules = "min_attack_interval_ms: 50";
  EXPECT_EQ(Play(scenario).a.swings, Numbers({20, 4}));
  EXPECT_EQ(
      Play({.a = {{.has = Passive("interval_ms: 9000000")}}, .until = 600'000})
          .a.swings,
      Numbers({1}));
}

TEST(Stats, DefenseStaysInItsRange) {
  const Ending end = Play({.a = {{.attack = 100, .has = Passive("area: 1")}},
                           .b = {{.has = Passive("defense: 500")},
                                 {.has = Passive("defense: -500")}}});
  EXPECT_EQ(end.b.hp, Numbers({990, 800}));
}

TEST(Stats, TotalsAreClampedAfterSummingAndSwitchesNeedAPositiveOne) {
  const std::string twice =
      Passive("splash_pct: 1000") + Passive("splash_pct: 1000");
  const Ending end = Play(
      {.a = {{.attack = 1, .has = twice},
             {.attack = 1, .has = twice + Passive("splash_pct: -1000")},
             {.attack = 10,
              .has = Passive("splash_pct: -50 area: 2") + Passive("area: -1")},
             {.attack = 10, .has = Passive("area: 1") + Passive("area: -1")}},
       .b = {{}, {}}});
  EXPECT_EQ(end.a.dealt, Numbers({11, 11, 20, 10}));
}

TEST(Stats, TotalsNeedMoreThan32Bits) {
  // By 1300 ms, three statuses of 99 stacks add 2.97e9 HP.
  Scenario scenario = {.until = 1300};
  for (const char* id : {"x", "y", "z"}) {
    scenario.catalog += Status(id, "max_stacks: 99 modifiers { hp: 10000000 }");
    std::string effects;
    for (int i = 0; i < 8; ++i) effects += Apply(id, kSelf);
    scenario.a[0].has += Every(100, effects);
  }
  EXPECT_EQ(Play(scenario).a.hp, Numbers({1'000'000'000}));
}

TEST(Stats, HpRisesWithMaxHpAndIsCutWhenItFalls) {
  Scenario scenario = {
      .a = {{.has = AtStart(Damage(100, kSelf) + Apply("big", kSelf))},
            {.has = AtStart(Damage(900, kSelf) + Apply("big", kSelf))}},
      .catalog = Status("big", "duration_ms: 2000 modifiers { hp: 500 }")};
  EXPECT_EQ(Play(scenario).a.hp, Numbers({1400, 600}));
  scenario.until = 2000;
  EXPECT_EQ(Play(scenario).a.hp, Numbers({1000, 600}));
}

TEST(Stats, AConditionalPassiveFollowsEachUnitsOwnHp) {
  const Ending end =
      Play({.a = {{.has = AtStart(Damage(499, kSelf))},
                  {.has = AtStart(Damage(500, kSelf))},
                  {.has = AtStart(Damage(500, kSelf)) +
                          OnceAt(1500, Heal(1, kSelf))}},
            .banner = Passive("attack: 7", kAllies, "while_hp_at_most_pct: 50"),
            .until = 2000});
  EXPECT_EQ(end.a.dealt, Numbers({0, 14, 7}));
}

// Whether `conditions` hold for the first of a small deck's three placements.
bool HoldsForSampleDeck(const std::string& conditions) {
  const Ending end =
      Play({.a = {{.has = "grade: GRADE_HE tags: 'red' " +
                          AtStart(Damage(1, kEnemies), conditions)},
                  {.hp = 500,
                   .interval = 500,
                   .lane = kMid,
                   .has = "grade: GRADE_WAW tags: ['blue', 'red']"},
                  {.lane = kMid}}});
  return end.b.total_hp == 999;
}

bool SampleDeckHasExactly(const std::string& measure, int amount) {
  const auto at_least = [&](int n) {
    return HoldsForSampleDeck("conditions { " + measure +
                              " at_least: " + std::to_string(n) + " }");
  };
  return at_least(amount) && !at_least(amount + 1);
}

TEST(SetUp, CountCountsThePlacementsThatMatchEveryPartOfTheFilter) {
  EXPECT_TRUE(SampleDeckHasExactly("count {}", 3));
  EXPECT_TRUE(
      SampleDeckHasExactly("count { lanes: [LANE_MID, LANE_BACK] }", 2));
  EXPECT_TRUE(SampleDeckHasExactly("count { grade: GRADE_HE }", 1));
  EXPECT_TRUE(SampleDeckHasExactly("count { tag: 'red' }", 2));
  EXPECT_TRUE(SampleDeckHasExactly("count { interval_at_most_ms: 500 }", 1));
  EXPECT_TRUE(SampleDeckHasExactly("count { tag: 'red' lanes: LANE_MID }", 1));
}

TEST(SetUp, TotalHpSumsTheMatchingPlacements) {
  EXPECT_TRUE(SampleDeckHasExactly("total_hp { lanes: LANE_MID }", 1500));
}

TEST(SetUp, NoGradeIsNotADistinctGrade) {
  EXPECT_TRUE(HoldsForSampleDeck("conditions { distinct_grades: 2 }"));
  EXPECT_FALSE(HoldsForSampleDeck("conditions { distinct_grades: 3 }"));
}

TEST(SetUp, OwnLaneIsWhereTheOwnerWasPlaced) {
  EXPECT_TRUE(HoldsForSampleDeck("conditions { own_lane: LANE_FRONT }"));
  EXPECT_FALSE(HoldsForSampleDeck("conditions { own_lane: LANE_MID }"));
}

TEST(SetUp, EveryConditionMustHold) {
  EXPECT_FALSE(HoldsForSampleDeck(
      "conditions { own_lane: LANE_FRONT } conditions { distinct_grades: 3 }"));
}

TEST(SetUp, StatReadersSeePlainPassivesButNotEachOther) {
  const Ending end = Play(
      {.banner = Passive("hp: 10", kAllies,
                         "conditions { total_hp {} at_least: 1100 }") +
                 Passive("hp: 1", kAllies,
                         "conditions { total_hp {} at_least: 1101 }") +
                 Passive("interval_ms: -100",
                         Among(kAllies, "interval_at_most_ms: 900")) +
                 Passive("hp: 2", Among(kAllies, "interval_at_most_ms: 800")) +
                 Passive("hp: 100 interval_ms: -100", kAllies),
       .until = 800});
  EXPECT_EQ(end.a.hp, Numbers({1110}));
  EXPECT_EQ(end.a.swings, Numbers({1}));
}

TEST(SetUp, AConditionalPassiveCountsOnlyOnceTheBattleStarts) {
  const Ending end = Play(
      {.banner =
           Passive("interval_ms: -500", kAllies, "while_hp_at_most_pct: 100") +
           Passive("hp: 1", Among(kAllies, "interval_at_most_ms: 500"))});
  EXPECT_EQ(end.a.hp, Numbers({1000}));
  EXPECT_EQ(end.a.swings, Numbers({2}));
}

TEST(SetUp, AFilterBesideSelfApplies) {
  const std::string has = Passive("hp: 1", Among(kSelf, "lanes: LANE_BACK"));
  EXPECT_EQ(Play({.a = {{.has = has}, {.lane = kBack, .has = has}}}).a.hp,
            Numbers({1000, 1001}));
}

TEST(SetUp, APassiveOutlastsItsOwnerAndAChangeOfLane) {
  const Ending end = Play(
      {.a = {{.has = Passive("attack: 7", Among(kAllies, "lanes: LANE_BACK")) +
                     AtStart(Damage(1000, kSelf))},
             {.lane = kBack, .has = AtStart(Pull(kSelf))}}});
  EXPECT_EQ(end.a.dealt, Numbers({0, 7}));
}

}  // namespace
}  // namespace lanesim::engine_test
