// Tests "Reactions" of docs/rules.md.

#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

std::string RedAndBlue() { return Status("red", "") + Status("blue", ""); }

std::string OnApplying(std::string_view effects, std::string_view more = "") {
  return On(v1::TRIGGER_STATUS_APPLIED, effects, more);
}

std::string OnAllySkill(std::string_view effects) {
  return On(v1::TRIGGER_ALLY_SKILL, effects);
}

TEST(StatusApplied, ComesForEachTargetThatNoWardSavedEvenAtMaxStacks) {
  const Ending end =
      Play({.b = {{}, {.has = AtStart(Do("WARD", kSelf, "amount: 1"))}},
            .banner = OnceAt(100, Times(2, Apply("red", kEnemies))) +
                      OnApplying(Damage(1, kOther)),
            .catalog = RedAndBlue()});
  EXPECT_EQ(end.b.hp, Numbers({998, 999}));
}

TEST(StatusApplied, IsForTheOwnersOwnAndForTheStatusThatItNames) {
  const std::string react = OnApplying(Damage(1, kOther)) +
                            OnApplying(Damage(10, kOther), "status: 'red'");
  const Ending end =
      Play({.a = {{.has = react + AtStart(Apply("red", kEnemies) +
                                          Apply("blue", kEnemies))},
                  {.has = react}},
            .catalog = RedAndBlue()});
  EXPECT_EQ(end.a.dealt, Numbers({12, 0}));
}

TEST(StatusApplied, ComesAfterTheWholePassAndBeforeTheNextEffect) {
  const Ending end =
      Play({.b = {{}, {}},
            .banner = AtStart(Apply("red", kEnemies) + Shield(9, kEnemies)) +
                      OnApplying(Damage(1, Among(kEnemies, "status: 'red'"))),
            .catalog = RedAndBlue()});
  EXPECT_EQ(end.b.hp, Numbers({998, 998}));
}

TEST(StatusApplied, GoesTargetByTargetAndThenInHeldOrder) {
  const Ending end = Play({.a = {{}, {}},
                           .b = {{}, {}, {}, {}},
                           .banner = AtStart(Apply("red", kAllies)) +
                                     OnApplying(Mark(1)) + OnApplying(Mark(2)),
                           .catalog = RedAndBlue(),
                           .rules = kCounter});
  EXPECT_EQ(end.b.hp, Numbers({999, 998, 999, 998}));
}

TEST(StatusApplied, IsNotOfferedToAnOwnerWhoHasFallen) {
  const Ending end =
      Play({.a = {{.has = AtStart(Damage(1000, kSelf)) +
                          On(v1::TRIGGER_DEATH, Apply("red", kEnemies)) +
                          OnApplying(Damage(1, kOther))},
                  {}},
            .catalog = RedAndBlue()});
  EXPECT_EQ(end.b.hp, Numbers({1000}));
}

TEST(AllySkill, ComesOnceForTheBannerAndTheOthersInOwnerOrder) {
  const Ending end =
      Play({.a = {{.has = OnAllySkill(Mark(2))},
                  {.has = Passive("skill_repeats: 2") +
                          OnceAt(100, Heal(1, kSelf)) + OnAllySkill(Mark(9))},
                  {.has = OnAllySkill(Mark(3) + Damage(7, kOther))}},
            .b = {{.has = OnAllySkill(Damage(1, kEnemies))}, {}, {}, {}},
            .banner = OnAllySkill(Mark(1)),
            .rules = kCounter});
  EXPECT_EQ(end.a.hp, Numbers({1000, 993, 1000}));
  EXPECT_EQ(end.b.hp, Numbers({999, 998, 997, 1000}));
}

TEST(AllySkill, IsNotRaisedByABannerOrAFailedRoll) {
  const Ending end =
      Play({.a = {{.has = OnAllySkill(Damage(1, kEnemies))},
                  {.has = Every(100, Heal(1, kSelf), "chance_pct: 20")}},
            .banner = Every(100, Heal(1, kAllies)),
            .rules = kCounter});
  EXPECT_EQ(end.a.dealt, Numbers({2, 0}));
}

TEST(AllySkill, ReachesTheSkillsOwnSummonBeforeSettlingButNotAReactions) {
  // The skill's user is down by then, and revives only afterwards.
  const Ending end =
      Play({.a = {{.has = Passive("revive_pct: 50") +
                          OnceAt(100, Summon("imp") + Damage(1000, kSelf))}},
            .catalog = Kind(
                "imp", {.hp = 1,
                        .has = OnAllySkill(Summon("imp") + Heal(9, kOther))})});
  EXPECT_EQ(end.a.total_hp, 502);
}

TEST(Reactions, ThatFeedEachOtherDoNotLoop) {
  const Ending end =
      Play({.a = {{.has = AtStart(Apply("red", kEnemies)) +
                          OnApplying(Apply("blue", kOther) + Damage(1, kOther),
                                     "status: 'red'") +
                          OnApplying(Apply("red", kOther) + Damage(10, kOther),
                                     "status: 'blue'")}},
            .catalog = RedAndBlue()});
  EXPECT_EQ(end.b.hp, Numbers({999}));
}

TEST(Reactions, StopAt32OffersAnEventForBothSidesTogether) {
  // 24 offers a unit at the start, and as many again in an event of its own.
  const std::string apply = Do("STATUS", kEnemies, "status: 'red' times: 8");
  const TestUnit test_unit = {.has = AtStart(apply) + OnceAt(100, apply) +
                                     Times(3, OnApplying(Damage(1, kOther)))};
  const Ending end =
      Play({.a = {test_unit}, .b = {test_unit}, .catalog = RedAndBlue()});
  EXPECT_EQ(end.a.dealt, Numbers({24 + 24}));
  EXPECT_EQ(end.b.dealt, Numbers({8 + 24}));
}

TEST(Reactions, CountOffersThatDoNotFireButNotThoseForAnotherStatus) {
  const Ending end = Play(
      {.banner =
           AtStart(Times(4, Do("STATUS", kEnemies, "status: 'red' times: 8"))) +
           OnApplying(Damage(100, kOther), "max_uses: 0") +
           OnApplying(Damage(100, kOther), "status: 'blue'") +
           OnApplying(Damage(1, kOther)),
       .catalog = RedAndBlue()});
  EXPECT_EQ(end.b.hp, Numbers({984}));
}

TEST(Reactions, ShareTheirEventsBoundWithItsSettling) {
  // Each kill applies the status 8 times, and each offer kills again.
  const Ending end =
      Play({.b = {{.hp = 1}, {.hp = 1}, {.hp = 1}, {.hp = 1}, {.hp = 1}, {}},
            .banner = OnceAt(100, Damage(1, kFirstEnemy)) +
                      On(v1::TRIGGER_ENEMY_DEATH,
                         Do("STATUS", kAllies, "status: 'red' times: 8")) +
                      OnApplying(Damage(1, kFirstEnemy)),
            .catalog = RedAndBlue()});
  EXPECT_EQ(end.b.total_hp, 1005 - 1 - 32);
}

}  // namespace
}  // namespace lanesim::engine_test
