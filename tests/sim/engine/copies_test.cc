// Tests "Limits on copies" of docs/rules.md.

#include <string>

#include "gtest/gtest.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

// Plays three wearers of a weapon with these abilities: two in front, and one
// in the back lane.
SideEnding ThreeWearers(const std::string& abilities) {
  const std::string armed = "weapon: 'w'";
  return Play({.a = {{.placed = armed},
                     {.placed = armed},
                     {.lane = kBack, .placed = armed}},
               .catalog = Weapon("w", abilities)})
      .a;
}

TEST(Copies, OfAnArtifactPastItsLimitAreNotHeld) {
  const Ending end =
      Play({.deck = "artifacts: ['r', 's', 'r', 'r', 's', 's']",
            .catalog = Entry("artifacts", "r",
                             "max_copies: 2 " + Passive("hp: 1", kAllies) +
                                 AtStart(Damage(1, kEnemies))) +
                       Entry("artifacts", "s", Passive("hp: 10", kAllies))});
  EXPECT_EQ(end.a.hp, Numbers({1032}));
  EXPECT_EQ(end.b.hp, Numbers({998}));
}

TEST(Copies, OfAPassiveOrAnAuraAreCountedOnEachUnitThatGetsThem) {
  for (const auto kind : {Passive, Aura}) {
    EXPECT_EQ(ThreeWearers(kind("hp: 1", kAllies, "max_copies: 2")).hp,
              Numbers({1002, 1002, 1002}));
    EXPECT_EQ(ThreeWearers(kind("hp: 1", kNeighbors, "max_copies: 1")).hp,
              Numbers({1001, 1001, 1000}));
  }
  EXPECT_EQ(ThreeWearers(Passive("attack: 1", kAllies,
                                 "max_copies: 2 while_hp_at_most_pct: 100"))
                .dealt,
            Numbers({2, 2, 2}));
}

TEST(Copies, OfAPassiveToSelfGoOnlyToTheFirstOwners) {
  EXPECT_EQ(ThreeWearers(Passive("hp: 1", kSelf, "max_copies: 2")).hp,
            Numbers({1001, 1001, 1000}));
  EXPECT_EQ(ThreeWearers(Passive("attack: 1", kSelf,
                                 "max_copies: 1 while_hp_at_most_pct: 100"))
                .dealt,
            Numbers({1, 0, 0}));
}

TEST(Copies, OfAPassiveToSelfThatWouldNotBeGivenTakeNoPlace) {
  for (const std::string& passive :
       {Passive("hp: 1", kSelf,
                "max_copies: 1 conditions { own_lane: LANE_BACK }"),
        Passive("hp: 1", "who: WHO_SELF filter { lanes: LANE_BACK }",
                "max_copies: 1")}) {
    EXPECT_EQ(ThreeWearers(passive).hp, Numbers({1000, 1000, 1001}));
  }
}

TEST(Copies, OfAPassiveToSelfAreLostByASummonEvenWithinTheLimit) {
  // The imp attacks once, with its 1 and the 10 of the unlimited passive.
  const Ending end = Play(
      {.banner = AtStart(Summon("imp")),
       .catalog = Kind(
           "imp", {.attack = 1,
                   .has = Passive("attack: 10") +
                          Passive("attack: 100", kSelf, "max_copies: 9")})});
  EXPECT_EQ(end.b.hp, Numbers({989}));
}

TEST(Copies, OfATriggeredAbilityWorkOnlyForTheFirstOwners) {
  const std::string strike = Damage(1, kEnemies);
  EXPECT_EQ(ThreeWearers(AtStart(strike, "max_copies: 2")).dealt,
            Numbers({1, 1, 0}));
  EXPECT_EQ(
      ThreeWearers(Every(500, strike, "max_copies: 1") + AtStart(strike)).dealt,
      Numbers({3, 1, 1}));
}

TEST(Copies, WhoseConditionsFailTakeNoPlace) {
  EXPECT_EQ(
      ThreeWearers(AtStart(Damage(1, kEnemies),
                           "max_copies: 1 conditions { own_lane: LANE_BACK }"))
          .dealt,
      Numbers({0, 0, 1}));
}

TEST(Copies, OfSummonsCountOnEachSideAndADeathFreesNoPlace) {
  // Each imp that works strikes once and dies, before the next arrives.
  const TestUnit summoner = {.has = Every(200, Summon("imp"))};
  const Ending end = Play(
      {.a = {summoner},
       .b = {summoner},
       .catalog = Kind(
           "imp", {.hp = 1,
                   .has = Every(100, Damage(1, kFirstEnemy) + Damage(1, kSelf),
                                "max_copies: 2")})});
  EXPECT_EQ(end.a.dealt, Numbers({2}));
  EXPECT_EQ(end.b.dealt, Numbers({2}));
}

TEST(Copies, OfASummonComeAfterThoseOfPlacements) {
  const Ending end = Play(
      {.banner = AtStart(Summon("imp")),
       .deck = "back { unit: 'imp' }",
       .catalog = Kind("imp", {.has = On(v1::TRIGGER_ATTACK, Damage(1, kOther),
                                         "max_copies: 1")})});
  EXPECT_EQ(end.a.dealt, Numbers({0, 1}));
  EXPECT_EQ(end.b.hp, Numbers({999}));
}

}  // namespace
}  // namespace lanesim::engine_test
