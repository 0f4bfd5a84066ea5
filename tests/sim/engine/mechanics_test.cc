// Tests the further mechanics of docs/rules.md: "Firing an ability" and
// "Actions".

#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

// `dot` deals 10 a stack every 400 ms, and `tag` does nothing.
std::string DotAndTag() {
  return Entry("statuses", "dot",
               "max_stacks: 9 tick { every_ms: 400 damage: 10 }") +
         Status("tag", "");
}

std::string Wards(int count) {
  return Do("WARD", kSelf, "amount: " + std::to_string(count));
}

std::string Per(std::string_view count, int amount,
                std::string_view more = "") {
  return "per { count: COUNT_" + std::string(count) +
         " amount: " + std::to_string(amount) + " " + std::string(more) + " }";
}

TEST(EveryNth, FiresOnTheNthOccurrenceAndCountsAgain) {
  const Ending end = Play(
      {.a = {{.interval = 200,
              .has = On(v1::TRIGGER_ATTACK, Damage(1, kOther), "every_nth: 2")},
             {.has = Every(100, Damage(1, kEnemies), "every_nth: 3")}}});
  EXPECT_EQ(end.a.dealt, Numbers({2, 3}));
}

TEST(EveryNth, ComesBeforeTheRollAndAFailedRollResetsIt) {
  // Rolls at the 2nd, 4th, 6th, 8th and 10th, of which every other succeeds.
  const Ending end = Play({.a = {{.has = Every(100, Damage(1, kEnemies),
                                               "every_nth: 2 chance_pct: 50")},
                                 {.has = Every(100, Damage(1, kEnemies),
                                               "every_nth: 2 max_uses: 3")}},
                           .rules = kCounter});
  EXPECT_EQ(end.a.dealt, Numbers({2, 3}));
}

TEST(Shares, CoverThePicksInOrderBesideTheEffectsWithout) {
  // The picks are 0 to 9.
  const Ending end =
      Play({.b = {{.hp = 9999}},
            .banner = Every(100, Damage(1, kEnemies, "share_pct: 3") +
                                     Damage(100, kEnemies) +
                                     Damage(10, kEnemies, "share_pct: 97")),
            .rules = kCounter});
  EXPECT_EQ(end.b.hp, Numbers({9999 - 3 * 1 - 7 * 10 - 10 * 100}));
}

TEST(SkillRepeats, RepeatTimerAbilitiesAloneAtMostThreeTimesForOneUse) {
  const std::string both =
      OnceAt(100, Damage(1, kEnemies)) + AtStart(Damage(10, kEnemies));
  const Ending end =
      Play({.a = {{.has = both + Passive("skill_repeats: 1")},
                  {.has = both + Passive("skill_repeats: 9")},
                  {.has = both + Passive("skill_repeats: -1")}}});
  EXPECT_EQ(end.a.dealt, Numbers({12, 14, 11}));
}

TEST(SkillRepeats, AreReadBeforeTheFirstRunAndStopWhenTheUnitIsDown) {
  const Ending end = Play(
      {.a = {{.has = Every(500, Apply("echo", kSelf) + Damage(1, kEnemies))},
             {.has = Passive("skill_repeats: 3") +
                     OnceAt(100, Damage(500, kSelf) + Damage(1, kEnemies))}},
       .catalog = Status("echo", "modifiers { skill_repeats: 2 }")});
  EXPECT_EQ(end.a.dealt, Numbers({1 + 3, 2}));
}

TEST(Passes, EachSelectsAfresh) {
  const Ending end =
      Play({.b = {{}, {}, {}},
            .banner = AtStart(Damage(1, kRandomEnemy, "times: 5")),
            .rules = kCounter});
  EXPECT_EQ(end.b.hp, Numbers({998, 998, 999}));
}

TEST(Passes, EachReadsTheOwnersAttack) {
  const Ending end = Play(
      {.a = {{.attack = 100,
              .has = Passive("attack: 100", kSelf, "while_hp_at_most_pct: 90") +
                     AtStart(Damage(0, kSelf, "attack_pct: 100 times: 2"))}}});
  EXPECT_EQ(end.a.hp, Numbers({700}));
}

TEST(Passes, OfASummonEachBringAUnit) {
  const Ending end =
      Play({.banner = AtStart("effects { action: ACTION_SUMMON unit: 'imp' "
                              "lane: LANE_MID times: 3 }"),
            .catalog = Kind("imp", {.hp = 1})});
  EXPECT_EQ(end.a.total_hp, 1003);
}

TEST(RepeatOnKill, GoesOnUntilAPassDownsNobody) {
  const Ending end = Play(
      {.b = {{.hp = 10}, {.hp = 10}, {}, {}},
       .banner = AtStart(Damage(10, kFirstEnemy, "repeat_on_kill: true"))});
  EXPECT_EQ(end.b.hp, Numbers({0, 0, 990, 1000}));
}

TEST(RepeatOnKill, AddsOnePassHoweverManyItDowns) {
  const Ending end =
      Play({.b = {{.hp = 10}, {.hp = 10}, {}},
            .banner = AtStart(
                Damage(10, kEnemies, "repeat_on_kill: true times: 2"))});
  EXPECT_EQ(end.b.hp, Numbers({0, 0, 970}));
}

TEST(CountedPasses, StopAt1024AnEventForBothSidesTogether) {
  // A unit has 64 first passes and 448 that count.
  const TestUnit gunner = {
      .hp = 9999,
      .has = Times(8, AtStart(Times(8, Damage(1, kFirstEnemy, "times: 8"))))};
  const Ending end =
      Play({.a = {gunner, gunner},
            .b = {gunner,
                  {.has = OnceAt(100, Damage(1, kFirstEnemy, "times: 8"))}}});
  EXPECT_EQ(end.a.dealt, Numbers({512, 512}));
  EXPECT_EQ(end.b.dealt, Numbers({64 + 1024 - 2 * 448, 8}));
}

TEST(CountedPasses, IncludeTheFirstOfATickOrADispel) {
  const TestUnit waster = {
      .has = Times(8, AtStart(Times(8, Do("TICK", kSelf, "times: 8"))))};
  const Ending end = Play(
      {.a = {waster,
             waster,
             {.has = AtStart(Apply("dot", kEnemies) + Do("TICK", kEnemies) +
                             Do("DISPEL", kEnemies, "status: 'dot'"))}},
       .catalog = DotAndTag()});
  EXPECT_EQ(end.b.hp, Numbers({980}));
}

TEST(BattleFilters, MatchACarriedStatusAndAShareOfHp) {
  const Ending end = Play(
      {.b = {{},
             {.has = AtStart(Damage(500, kSelf))},
             {.has = AtStart(Damage(499, kSelf))}},
       .banner = OnceAt(100, Damage(1, Among(kEnemies, "hp_at_most_pct: 50")) +
                                 Apply("tag", kFirstEnemy) +
                                 Damage(10, Among(kEnemies, "status: 'tag'"))),
       .catalog = DotAndTag()});
  EXPECT_EQ(end.b.hp, Numbers({990, 499, 501}));
}

TEST(Scaling, CountsTheStacksOnStandingEnemies) {
  // Three stacks on each of three enemies, of whom one is then downed.
  const Ending end = Play(
      {.b = {{}, {}, {}},
       .banner = AtStart(
           Times(3, Apply("dot", kEnemies)) + Apply("dot", kAllies) +
           Damage(1000, kFirstEnemy) +
           Damage(1, kFirstEnemy, Per("ENEMY_STACKS", 10, "status: 'dot'"))),
       .catalog = DotAndTag(),
       .until = 1});
  EXPECT_EQ(end.b.hp, Numbers({0, 939, 1000}));
}

TEST(Scaling, CountsSwingsWithTheOneJustMadeAndExtraOnes) {
  const Ending end =
      Play({.a = {{.interval = 300,
                   .has = Passive("extra_attack_pct: 100") +
                          On(v1::TRIGGER_ATTACK,
                             Damage(0, kOther, Per("SWINGS", 1)))}}});
  EXPECT_EQ(end.a.dealt, Numbers({1 + 3 + 5}));
}

TEST(Scaling, CountsAlliesWhoAreDownOrDeadForHealsAndShieldsToo) {
  const std::string per = Per("FALLEN_ALLIES", 10);
  const Ending end = Play(
      {.a = {{.has = AtStart(Damage(1000, kSelf))},
             {.hp = 100},
             {.has = OnceAt(100, Damage(100, kAllies) + Do("HEAL", kSelf, per) +
                                     Do("SHIELD", kSelf, per) +
                                     Damage(21, kSelf))}}});
  EXPECT_EQ(end.a.hp, Numbers({0, 0, 919}));
}

TEST(Scaling, StopsAtABillion) {
  // 198 stacks would make 1,980,000,000. A tenth gets past defense.
  const TestUnit giant = {.hp = 10'000'000,
                          .has = Passive("hp_pct: 1000 defense: 90")};
  const Ending end = Play(
      {.b = {giant, giant},
       .banner =
           Times(2, AtStart(Times(8, Do("STATUS", kEnemies,
                                        "status: 'pile' times: 8")))) +
           AtStart(Damage(0, kFirstEnemy,
                          Per("ENEMY_STACKS", 10'000'000, "status: 'pile'"))),
       .catalog = Entry("statuses", "pile", "max_stacks: 99")});
  EXPECT_EQ(end.b.hp, Numbers({10'000'000, 110'000'000}));
}

TEST(Bonus, RaisesTheWholeDamageAgainstThoseWhoMatch) {
  const Ending end =
      Play({.a = {{.attack = 20,
                   .has = AtStart(Apply("tag", kFirstEnemy) +
                                  Damage(5, kEnemies,
                                         "attack_pct: 50 bonus { pct: 50 "
                                         "against { status: 'tag' } }"))}},
            .b = {{}, {}},
            .catalog = DotAndTag(),
            .until = 1});
  EXPECT_EQ(end.b.hp, Numbers({978, 985}));
}

TEST(TickAction, TicksNowFromTheStatussSourceAndMovesNoTimer) {
  const Ending end =
      Play({.a = {{.has = AtStart(Times(2, Apply("dot", kEnemies)))},
                  {.has = OnceAt(300, Do("TICK", kEnemies))}},
            .catalog = DotAndTag(),
            .until = 400});
  EXPECT_EQ(end.a.dealt, Numbers({40, 0}));
}

TEST(TickAction, GoesByIdWhileTheTargetStandsOrTicksOnlyTheOneNamed) {
  const Ending end =
      Play({.b = {{.hp = 10}, {}},
            .banner = AtStart(Apply("mend", kEnemies) + Apply("dot", kEnemies) +
                              Do("TICK", kEnemies) +
                              Do("TICK", kEnemies, "status: 'mend'")),
            .catalog =
                Status("mend", "tick { every_ms: 400 heal: 3 }") + DotAndTag(),
            .until = 1});
  EXPECT_EQ(end.b.hp, Numbers({0, 996}));
}

TEST(StripShields, EmptiesBothAndLeavesTheExpirySet) {
  // The second timed shield lasts until 900, not 300.
  const Ending end = Play(
      {.banner =
           AtStart(Shield(100, kEnemies) + Shield(100, kEnemies, 900) +
                   Do("STRIP_SHIELDS", kEnemies) + Shield(5, kEnemies, 300)) +
           OnceAt(500, Damage(20, kEnemies))});
  EXPECT_EQ(end.b.hp, Numbers({985}));
}

TEST(Dispel, WithoutAStatusEndsWhatTheOwnersEnemiesApplied) {
  // On either side, `dot` is A's and `big` is B's.
  const Ending end = Play(
      {.a = {{.has =
                  AtStart(Apply("dot", kAllies) + Apply("dot", kEnemies)) +
                  OnceAt(100, Do("DISPEL", kAllies) + Do("DISPEL", kEnemies))}},
       .b = {{.has = AtStart(Apply("big", kAllies) + Apply("big", kEnemies))}},
       .catalog = DotAndTag() + Status("big", "modifiers { hp: 500 }")});
  EXPECT_EQ(end.a.hp, Numbers({980}));
  EXPECT_EQ(end.b.hp, Numbers({980}));
}

TEST(Dispel, OfANamedStatusTakesItsStacksAndTimersWhoeverAppliedIt) {
  // The one tick is at 700, of one stack.
  const Ending end =
      Play({.banner = AtStart(Times(3, Apply("dot", kEnemies))) +
                      OnceAt(300, Do("DISPEL", kEnemies, "status: 'dot'") +
                                      Apply("dot", kEnemies)),
            .catalog = DotAndTag()});
  EXPECT_EQ(end.b.hp, Numbers({990}));
}

TEST(Dispel, DuringATicksSettlingLeavesNoSecondTimer) {
  for (const char* rules : {"", kFifo}) {
    const std::string cure = Do("DISPEL", kSelf);
    const Ending end =
        Play({.b = {{.has = AtLowHp(99, cure)},
                    {.has = AtLowHp(99, cure + Apply("dot", kSelf))}},
              .banner = AtStart(Apply("dot", kEnemies)),
              .catalog = DotAndTag(),
              .rules = rules});
    EXPECT_EQ(end.b.hp, Numbers({990, 980}));
  }
}

TEST(Wards, EachBlocksOneDebuffOfAnyKind) {
  const Ending end = Play(
      {.a = {{.has = OnceAt(
                  100, Apply("dot", kEnemies) + Freeze(900, kEnemies) +
                           StopTime(900, kEnemies) +
                           Do("DELAY_SKILLS", kEnemies, "duration_ms: 900") +
                           Apply("dot", kEnemies))}},
       .b = {{.has = AtStart(Wards(4)) + Every(500, Damage(1, kEnemies))}},
       .catalog = DotAndTag()});
  EXPECT_EQ(end.b.hp, Numbers({980}));
  EXPECT_EQ(end.b.swings, Numbers({1}));
  EXPECT_EQ(end.b.dealt, Numbers({2}));
}

TEST(Wards, IgnoreDamageAndAlliesAndOutlastARevival) {
  const Ending end =
      Play({.b = {{.has = Passive("revive_pct: 50") +
                          AtStart(Wards(1) + Freeze(900, kSelf))}},
            .banner = OnceAt(100, Damage(1000, kEnemies)) +
                      OnceAt(200, Apply("dot", kEnemies)),
            .catalog = DotAndTag()});
  EXPECT_EQ(end.b.hp, Numbers({500}));
  EXPECT_EQ(end.b.swings, Numbers({0}));
}

TEST(Wards, StopAt99) {
  // The 100th application comes at 10,000 ms, and ticks 400 ms later.
  const Ending end =
      Play({.b = {{.has = AtStart(Wards(99) + Wards(99))}},
            .banner = Every(100, Apply("dot", kEnemies), "max_uses: 100"),
            .catalog = DotAndTag(),
            .until = 10'400});
  EXPECT_EQ(end.b.hp, Numbers({990}));
}

TEST(DelaySkills, MovesSkillsByTheTimeGainedAndNoAttack) {
  // The uses come at 600, 700, 800, 900 and 1000.
  const Ending end = Play({.b = {{.has = Every(100, Damage(1, kEnemies))}},
                           .banner = AtStart(Do("DELAY_SKILLS", kEnemies,
                                                "duration_ms: 500 times: 2"))});
  EXPECT_EQ(end.b.dealt, Numbers({5}));
  EXPECT_EQ(end.b.swings, Numbers({1}));
}

TEST(Move, PutsEachTargetAtTheEndOfTheLaneInLineOrder) {
  const Ending end =
      Play({.b = {{}, {}, {.lane = kMid}, {.lane = kBack}},
            .banner = AtStart(Do("MOVE", Among(kEnemies, "lanes: LANE_FRONT"),
                                 "lane: LANE_MID") +
                              Mark(1) + Mark(2) + Mark(3) + Mark(4)),
            .rules = kCounter});
  EXPECT_EQ(end.b.hp, Numbers({998, 997, 999, 996}));
}

TEST(HitCap, ComesAfterDefenseAndBeforeShields) {
  const std::string cap = Passive("hit_cap_pct: 90 defense: 50");
  const Ending end = Play(
      {.b = {{.has = cap}, {.has = cap + AtStart(Shield(30, kSelf))}},
       .banner = OnceAt(100, Damage(600, kEnemies) + Damage(100, kEnemies))});
  EXPECT_EQ(end.b.hp, Numbers({850, 880}));
}

TEST(HitCap, HoldsForSwingsTicksAndThornsAndIsAtLeastOne) {
  const Ending end =
      Play({.a = {{.hp = 50,
                   .attack = 500,
                   .has = Passive("hit_cap_pct: 1000") +
                          AtStart(Apply("dot", kSelf))}},
            .b = {{.has = Passive("hit_cap_pct: 80 thorns_pct: 100")}},
            .catalog = DotAndTag()});
  EXPECT_EQ(end.a.hp, Numbers({47}));
  EXPECT_EQ(end.b.hp, Numbers({800}));
}

}  // namespace
}  // namespace lanesim::engine_test
