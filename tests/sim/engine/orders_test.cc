// Tests "Lane orders" of docs/rules.md.

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

constexpr char kNeedsAlly[] =
    "needs { who: WHO_ALLIES filter { in_order_lane: true } } ";

// The order deals the first enemy 100 when given, 10 a step and 1 when done.
std::string MarkerOrder(std::string_view more, std::string_view id = "o") {
  return Entry("orders", id,
               std::string(more) + " " +
                   On(v1::TRIGGER_ORDER_DONE, Damage(1, kFirstEnemy)) +
                   On(v1::TRIGGER_ORDER_STEP, Damage(10, kFirstEnemy)) +
                   On(v1::TRIGGER_ORDER_GIVEN, Damage(100, kFirstEnemy)));
}

std::string Commit(const std::string& terms, v1::Lane lane = kFront,
                   const std::string& id = "o") {
  return absl::StrCat("orders { order: '", id, "' lane: ", v1::Lane_Name(lane),
                      " ", terms, " } ");
}

// Returns the damage that the marker orders dealt.
int64_t MarkerDamage(const Scenario& scenario) {
  return 1000 * std::ssize(scenario.b) - Play(scenario).b.total_hp;
}

// Checks that the scenario's one order is given at `ms` and no sooner.
void ExpectGivenAt(int ms, Scenario scenario) {
  scenario.until = ms - 1;
  EXPECT_EQ(MarkerDamage(scenario), 0);
  scenario.until = ms;
  EXPECT_EQ(MarkerDamage(scenario), 100);
}

TEST(Orders, WithATimeAreAttemptedOnceAndWithoutStepsEndThere) {
  const Scenario scenario = {.deck = Commit("at_ms: 250"),
                             .catalog = MarkerOrder("")};
  ExpectGivenAt(250, scenario);
  EXPECT_EQ(MarkerDamage(scenario), 100);
}

TEST(Orders, RunAfterAttacksAndTheBannersSkillsInTheDecksOrder) {
  for (const char* tie_break : {"", kFifo}) {
    const Ending end = Play(
        {.a = {{.has =
                    OnceAt(1000, Mark(5)) + On(v1::TRIGGER_ATTACK, Mark(1))}},
         .b = {{}, {}, {}, {}, {}},
         .banner = OnceAt(1000, Mark(2)),
         .deck = Commit("at_ms: 1000", kFront, "y") +
                 Commit("at_ms: 1000", kFront, "x"),
         .catalog = Entry("orders", "x", On(v1::TRIGGER_ORDER_GIVEN, Mark(4))) +
                    Entry("orders", "y", On(v1::TRIGGER_ORDER_GIVEN, Mark(3))),
         .rules = std::string(tie_break) + kCounter});
    EXPECT_EQ(end.b.hp, Numbers({999, 998, 997, 996, 995}));
  }
}

TEST(Orders, FireTheirAbilitiesAsTheBannersInTheirLaneAndThenSettle) {
  const std::string lane = Among(kEnemies, "in_order_lane: true");
  const Ending end =
      Play({.b = {{},
                  {.lane = kMid, .has = Passive("revive_pct: 50")},
                  {.lane = kBack}},
            .banner = On(v1::TRIGGER_STATUS_APPLIED, Damage(1000, kOther)),
            .deck = Commit("at_ms: 1000", kMid),
            .catalog = Status("s", "") +
                       Entry("orders", "o",
                             On(v1::TRIGGER_ORDER_GIVEN, Apply("s", lane)))});
  EXPECT_EQ(end.b.hp, Numbers({1000, 500, 1000}));
}

TEST(Looking, BeginsAtTheLatestOfItsTimeTheOpeningAnd100) {
  const std::string always = "when: WHEN_ENEMIES_AT_LEAST ";
  const std::string opens =
      MarkerOrder("") + "order_rules { opens_at_ms: 250 }";
  ExpectGivenAt(100, {.deck = Commit(always), .catalog = MarkerOrder("")});
  ExpectGivenAt(250, {.deck = Commit(always + "at_ms: 120"), .catalog = opens});
  ExpectGivenAt(330, {.deck = Commit(always + "at_ms: 330"), .catalog = opens});
}

TEST(Looking, SeesAHurtAllyInItsLaneAtTheNextLook) {
  ExpectGivenAt(
      530,
      {.a = {{.has = AtStart(Damage(900, kSelf))},
             {.lane = kMid,
              .has =
                  AtStart(Damage(499, kSelf)) + OnceAt(450, Damage(1, kSelf))}},
       .deck = Commit("at_ms: 130 when: WHEN_ALLY_HURT threshold: 50", kMid),
       .catalog = MarkerOrder("")});
}

TEST(Looking, CountsTheAlliesWhoStandInItsLane) {
  ExpectGivenAt(
      400,
      {.a = {{}, {.has = OnceAt(350, Damage(1000, kSelf))}, {.lane = kBack}},
       .deck = Commit("when: WHEN_ALLIES_AT_MOST threshold: 1"),
       .catalog = MarkerOrder("")});
}

TEST(Looking, CountsTheEnemiesWhoStandInTheirLane) {
  ExpectGivenAt(400,
                {.b = {{}, {.lane = kBack, .has = OnceAt(350, Pull(kSelf))}},
                 .deck = Commit("when: WHEN_ENEMIES_AT_LEAST threshold: 2"),
                 .catalog = MarkerOrder("")});
}

TEST(Refusal, TooEarlyIsForGood) {
  const std::string catalog =
      MarkerOrder("") + "order_rules { opens_at_ms: 500 }";
  EXPECT_EQ(MarkerDamage({.deck = Commit("at_ms: 499"), .catalog = catalog}),
            0);
  EXPECT_EQ(MarkerDamage({.deck = Commit("at_ms: 500"), .catalog = catalog}),
            100);
}

TEST(Refusal, RepeatedIsForTheSameOrderAndLaneSinceItWasGiven) {
  const auto after_one = [](const std::string& more) {
    return MarkerDamage({.deck = Commit("at_ms: 100") + more,
                         .catalog = MarkerOrder("") + MarkerOrder("", "p") +
                                    "order_rules { repeat_after_ms: 500 }"});
  };
  EXPECT_EQ(after_one(Commit("at_ms: 599")), 100);
  EXPECT_EQ(after_one(Commit("at_ms: 599") + Commit("at_ms: 600")), 200);
  EXPECT_EQ(
      after_one(Commit("at_ms: 100", kMid) + Commit("at_ms: 100", kFront, "p")),
      300);
}

TEST(Refusal, NobodyCostsNothing) {
  EXPECT_EQ(
      MarkerDamage({.deck = Commit("at_ms: 100", kMid) + Commit("at_ms: 1000"),
                    .catalog = MarkerOrder(std::string(kNeedsAlly) +
                                           "cost: 5 steps: 1 every_ms: 100") +
                               "order_rules { supply: 5 }"}),
      100);
}

TEST(Refusal, NoSupplyIsWhenLessThanTheCostIsLeft) {
  const std::string deck = Times(3, Commit("at_ms: 100"));
  const std::string order = MarkerOrder("cost: 5");
  EXPECT_EQ(MarkerDamage({.deck = deck,
                          .catalog = order + "order_rules { supply: 14 }"}),
            200);
  EXPECT_EQ(MarkerDamage({.deck = deck,
                          .catalog = order + "order_rules { supply: 15 }"}),
            300);
}

TEST(Orders, OfOneSideLeaveTheOthersSupplyAndRepeatsAlone) {
  Match match =
      MatchOf({.deck = Commit("at_ms: 100"),
               .catalog = MarkerOrder("cost: 5") +
                          "order_rules { supply: 5 repeat_after_ms: 500 }"});
  match.b = match.a;
  const Ending end = PlayMatch(match);
  EXPECT_EQ(end.a.hp, Numbers({900}));
  EXPECT_EQ(end.b.hp, Numbers({900}));
}

TEST(Steps, ComeOnePeriodApartAndTheLastTakesNoUpkeep) {
  Scenario scenario = {
      .deck = Commit("at_ms: 100"),
      .catalog = MarkerOrder("cost: 1 steps: 3 every_ms: 200 upkeep: 2") +
                 "order_rules { supply: 5 }"};
  for (const auto& [until, told] :
       {std::pair(299, 100), {300, 110}, {699, 120}, {700, 121}, {1000, 121}}) {
    scenario.until = until;
    EXPECT_EQ(MarkerDamage(scenario), told) << until;
  }
}

TEST(Cancelling, ComesWhenTheUpkeepCannotBePaid) {
  EXPECT_EQ(
      MarkerDamage(
          {.deck = Commit("at_ms: 100"),
           .catalog = MarkerOrder("cost: 1 steps: 3 every_ms: 200 upkeep: 2") +
                      "order_rules { supply: 4 }"}),
      110);
}

TEST(Cancelling, ComesWhenAStepFindsNobodyEvenTheLast) {
  for (const auto& [falls_at, told] :
       {std::pair(250, 100), {650, 120}, {750, 121}}) {
    EXPECT_EQ(
        MarkerDamage({.a = {{.has = OnceAt(falls_at, Damage(1000, kSelf))},
                            {.lane = kBack}},
                      .deck = Commit("at_ms: 100"),
                      .catalog = MarkerOrder(std::string(kNeedsAlly) +
                                             "steps: 3 every_ms: 200")}),
        told);
  }
}

}  // namespace
}  // namespace lanesim::engine_test
