// Tests "Energy" and "Casting" of docs/rules.md, with the actions and the
// reactions that belong to them.

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

std::string SpentAsDamage() {
  return Damage(0, kFirstEnemy, "per { count: COUNT_ENERGY_SPENT amount: 1 }");
}

// Shows the owner's energy at that time, by dealing all of it as damage.
std::string EmptyPoolAt(int ms) {
  return Every(ms, SpentAsDamage(), "spends_all_energy: true max_uses: 1");
}

std::string OnPool(std::string_view action, int amount, std::string_view to) {
  return Do(action, to, absl::StrCat("amount: ", amount));
}

// Returns the damage that a unit with these abilities deals to a harmless one.
int64_t DealtBy(const std::string& has, int until = 1000) {
  return Play({.a = {{.has = has}}, .b = {{.hp = 10'000}}, .until = until})
      .a.dealt[0];
}

TEST(Pools, StartBetweenZeroAndTheCap) {
  const std::string unit = Pool("max: 50 start: 30") + EmptyPoolAt(100);
  EXPECT_EQ(DealtBy(unit), 30);
  EXPECT_EQ(DealtBy(unit + Passive("energy_start: 40")), 50);
  EXPECT_EQ(DealtBy(unit + Passive("energy_start: -40")), 0);
  EXPECT_EQ(DealtBy(unit + Passive("energy_max: 1000 energy_start: 1000")),
            1000);
}

TEST(Pools, CanComeFromAnItem) {
  const Ending end =
      Play({.a = {{.has = EmptyPoolAt(1000), .placed = "weapon: 'w'"}},
            .catalog = Weapon("w", Passive("energy_max: 90 energy_start: 20 "
                                           "energy_per_second: 3"))});
  EXPECT_EQ(end.a.dealt, Numbers({23}));
}

TEST(Pools, AreNeededEvenForACastThatSpendsNothing) {
  const std::string cast =
      AtStart(OnPool("FREE_CAST", 1, kSelf)) +
      Every(500, Damage(1, kEnemies), "spends_all_energy: true");
  EXPECT_EQ(DealtBy(cast), 0);
  EXPECT_EQ(DealtBy(cast + Pool("max: 1")), 2);
  EXPECT_EQ(DealtBy(cast + Pool("max: 1") + Passive("energy_max: -1")), 0);
}

TEST(Pools, GainFromTimeAndFromTheFirstSwingOfEachAttack) {
  const std::string twice = Passive("extra_attack_pct: 100");
  const std::string pool =
      Pool("max: 1000 per_second: 1 per_attack: 10 per_hit: 100") +
      EmptyPoolAt(2000);
  // The second unit is splashed, which is not a hit.
  const Ending end =
      Play({.a = {{.interval = 500, .has = pool + twice}, {.has = pool}},
            .b = {{.attack = 2, .has = twice + Passive("splash_pct: 50")}},
            .until = 2000});
  EXPECT_EQ(end.a.dealt, Numbers({2 + 40 + 200, 2 + 20}));
}

TEST(Pools, LoseANegativeGainDownToZero) {
  const std::string leaky = Pool("max: 50 start: 50 per_attack: 1") +
                            Passive("energy_per_second: -21");
  EXPECT_EQ(DealtBy(leaky + EmptyPoolAt(2000), 3000), 10);
  EXPECT_EQ(DealtBy(leaky + EmptyPoolAt(3000), 3000), 1);
}

TEST(Pools, GainBeforeTheAbilitiesOfTheSameSwingFire) {
  const std::string strike = Damage(1, kOther);
  EXPECT_EQ(DealtBy(Pool("max: 10 per_attack: 10") +
                    On(v1::TRIGGER_ATTACK, strike, "energy_cost: 10")),
            1);
  EXPECT_EQ(DealtBy(Pool("max: 10 per_hit: 10") +
                    On(v1::TRIGGER_HIT, strike, "energy_cost: 10")),
            1);
}

TEST(Pools, RechargeLaterUnderAHoldButNoSoonerUnderACooldown) {
  const std::string pool = Pool("max: 100 per_second: 7");
  const std::string held = pool + AtStart(StopTime(500, kSelf));
  EXPECT_EQ(DealtBy(held + EmptyPoolAt(999), 2000), 0);
  EXPECT_EQ(DealtBy(held + EmptyPoolAt(1000), 2000), 7);
  EXPECT_EQ(DealtBy(pool + Passive("cooldown_pct: -50") + EmptyPoolAt(1800)),
            0);
}

TEST(Pools, LastThroughARevival) {
  EXPECT_EQ(DealtBy(Pool("max: 50 start: 30") + Passive("revive_pct: 50") +
                    AtStart(Damage(1000, kSelf)) + EmptyPoolAt(100)),
            30);
}

// Returns the energy of A and of B after A's effect. They start with 10 and 20.
Numbers EnergyAfter(const std::string& effect, const std::string& b_has = "") {
  const Ending end = Play(
      {.a = {{.has = Pool("max: 25 start: 10") + OnceAt(100, effect) +
                     EmptyPoolAt(200)}},
       .b = {{.has = Pool("max: 50 start: 20") + b_has + EmptyPoolAt(200)}}});
  return {end.a.dealt[0], end.b.dealt[0]};
}

TEST(EnergyActions, GiveAndDrainWithinThePool) {
  EXPECT_EQ(EnergyAfter(OnPool("GIVE_ENERGY", 7, kEnemies)), Numbers({10, 27}));
  EXPECT_EQ(EnergyAfter(OnPool("GIVE_ENERGY", 99, kSelf)), Numbers({25, 20}));
  EXPECT_EQ(EnergyAfter(OnPool("DRAIN_ENERGY", 7, kEnemies)),
            Numbers({10, 13}));
  EXPECT_EQ(EnergyAfter(OnPool("DRAIN_ENERGY", 99, kEnemies)),
            Numbers({10, 0}));
}

TEST(EnergyActions, StealWhatTheTargetLostAndWasteWhatDoesNotFit) {
  const std::string steal = OnPool("STEAL_ENERGY", 18, kEnemies);
  EXPECT_EQ(EnergyAfter(steal), Numbers({25, 2}));
  EXPECT_EQ(EnergyAfter(steal, Passive("energy_start: -16")), Numbers({14, 0}));
}

TEST(EnergyActions, TakeNothingPastAWard) {
  const std::string ward = AtStart(Do("WARD", kSelf, "amount: 1"));
  for (const char* action : {"DRAIN_ENERGY", "STEAL_ENERGY"})
    EXPECT_EQ(EnergyAfter(OnPool(action, 7, kEnemies), ward),
              Numbers({10, 20}));
  EXPECT_EQ(EnergyAfter(OnPool("GIVE_ENERGY", 7, kEnemies), ward),
            Numbers({10, 27}));
}

TEST(Prices, ScaleTheListedCostAndAreAtLeastOne) {
  const auto price = [](const char* modifiers) {
    return DealtBy(Pool("max: 1000 start: 1000") + Passive(modifiers) +
                   AtStart(SpentAsDamage(), "energy_cost: 50"));
  };
  EXPECT_EQ(price("energy_cost: -9 energy_cost_pct: -25"), 30);
  EXPECT_EQ(price("energy_cost_pct: -100"), 5);
  EXPECT_EQ(price("energy_cost: -100"), 1);
  EXPECT_EQ(price("energy_cost: 950"), 1000);
  EXPECT_EQ(price("energy_cost: 951"), 0);
}

TEST(Prices, AreTheLeastThatACastOfAllEnergyNeeds) {
  const auto spent = [](const char* cost) {
    return DealtBy(Pool("max: 100 start: 30") + Passive("energy_cost: 100") +
                   AtStart(SpentAsDamage(),
                           absl::StrCat("spends_all_energy: true ", cost)));
  };
  EXPECT_EQ(spent(""), 30);
  EXPECT_EQ(spent("energy_cost: 1"), 0);
}

TEST(Costs, MakeATimerWaitForItsNextTurn) {
  // The pool fills at 1000 and 2000 ms, and the timer pays at 1200 and 2000.
  const std::string unit = Pool("max: 10 per_second: 10") +
                           Every(400, Damage(1, kEnemies), "energy_cost: 10");
  EXPECT_EQ(DealtBy(unit, 1199), 0);
  EXPECT_EQ(DealtBy(unit, 2000), 2);
}

TEST(Costs, KeepAnOccurrenceThatCannotPayOutOfTheCount) {
  const std::string unit =
      Pool("max: 100 per_attack: 10") +
      On(v1::TRIGGER_ATTACK, Damage(1, kOther), "energy_cost: 30 every_nth: 2");
  EXPECT_EQ(DealtBy(unit, 3000), 0);
  EXPECT_EQ(DealtBy(unit, 4000), 1);
}

TEST(Costs, AreNotPaidForAFailedRoll) {
  const Ending end =
      Play({.a = {{.has = Pool("max: 100 start: 100") + EmptyPoolAt(1000) +
                          Every(100, Heal(1, kSelf),
                                "energy_cost: 10 chance_pct: 20")}},
            .rules = kCounter});
  EXPECT_EQ(end.a.dealt, Numbers({80}));
}

TEST(Costs, ArePaidOnceForASkillAndItsRepeats) {
  // Both skills run three times, and each run counts what was spent.
  EXPECT_EQ(DealtBy(Pool("max: 100 start: 100") + Passive("skill_repeats: 2") +
                    Every(100, SpentAsDamage(), "energy_cost: 10 max_uses: 1") +
                    EmptyPoolAt(200)),
            3 * 10 + 3 * 90);
}

TEST(FreeCasts, LeaveTheEnergyAndCountThePriceAsSpent) {
  const std::string unit =
      Pool("max: 100 start: 5") + AtStart(OnPool("FREE_CAST", 2, kSelf));
  EXPECT_EQ(DealtBy(unit + Every(100, SpentAsDamage(), "energy_cost: 40") +
                    EmptyPoolAt(500)),
            40 + 40 + 5);
  EXPECT_EQ(
      DealtBy(unit + Every(100, SpentAsDamage(), "spends_all_energy: true")),
      5 + 5 + 5);
  EXPECT_EQ(DealtBy(unit + Passive("energy_cost_pct: 100") +
                    AtStart(SpentAsDamage(), "energy_cost: 1000")),
            1000);
}

TEST(FreeCasts, StopAt99) {
  EXPECT_EQ(DealtBy(Pool("max: 1") +
                        AtStart(Times(2, OnPool("FREE_CAST", 99, kSelf))) +
                        Cast(1, Damage(1, kEnemies)),
                    20'000),
            99);
}

TEST(OncePerEnergy, RoundsDownAndKeepsTheBoundOnPasses) {
  const auto passes = [](int energy, int per, int effects) {
    const std::string effect =
        Damage(1, kEnemies, absl::StrCat("once_per_energy: ", per));
    return DealtBy(Pool(absl::StrCat("max: 1000 start: ", energy)) +
                   AtStart(Times(effects, effect), "spends_all_energy: true"));
  };
  EXPECT_EQ(passes(119, 30, 1), 3);
  EXPECT_EQ(passes(29, 30, 1), 0);
  // Each effect's first pass is free.
  EXPECT_EQ(passes(1000, 1, 3), 1024 + 3);
}

// Returns when a unit with these abilities kills with a cast that costs 20.
int CastsAt(const std::string& has) {
  return Play({.a = {{.has = has + Cast(20, Damage(1000, kEnemies))}},
               .catalog = Status(
                   "dear", "duration_ms: 350 modifiers { energy_cost: 1 }"),
               .until = 5000})
      .duration;
}

TEST(EnergyTrigger, FiresAsSoonAsItCanBePaidAndNoHoldLasts) {
  const std::string full = Pool("max: 20 start: 20");
  EXPECT_EQ(CastsAt(full), 0);
  EXPECT_EQ(CastsAt(Pool("max: 20 per_attack: 7")), 3000);
  EXPECT_EQ(CastsAt(full + AtStart(Apply("dear", kSelf))), 350);
  EXPECT_EQ(CastsAt(full + AtStart(StopTime(700, kSelf))), 700);
  EXPECT_EQ(CastsAt(full + AtStart(Freeze(700, kSelf))), 0);
}

TEST(EnergyTrigger, RestsFor100MsAndHeedsMaxUses) {
  const std::string pool = Pool("max: 100 start: 100");
  EXPECT_EQ(DealtBy(pool + Cast(10, Damage(1, kEnemies)), 499), 5);
  EXPECT_EQ(DealtBy(pool + Cast(10, Damage(1, kEnemies), "max_uses: 2")), 2);
}

TEST(EnergyTrigger, GoesInHeldOrderAndStopsIfTheEnergyIsGone) {
  const std::string both =
      Cast(10, Damage(1, kEnemies)) + Cast(10, Damage(10, kEnemies));
  EXPECT_EQ(DealtBy(both + Pool("max: 20 start: 10")), 1);
  EXPECT_EQ(DealtBy(both + Pool("max: 20 start: 20"), 1), 11);
}

TEST(EnergyTrigger, ComesBeforeAttacksOnlyIfItIsNoSkill) {
  const auto ending = [](const std::string& effects) {
    return Play({.a = {{.hp = 30,
                        .has = Pool("max: 10 per_second: 10") +
                               Cast(10, Shield(50, kSelf) + effects)}},
                 .b = {{.attack = 30}}});
  };
  EXPECT_EQ(ending("").a.hp, Numbers({30}));
  EXPECT_EQ(ending(Damage(1, kLowestHpEnemy)).a.hp, Numbers({0}));
  EXPECT_EQ(ending(Damage(1, kHighestAttackEnemy)).a.hp, Numbers({0}));
}

TEST(EnergyTrigger, IsNeitherRepeatedNorAnAllysSkill) {
  const Ending end = Play(
      {.a = {{.has = Pool("max: 10 start: 10") + Passive("skill_repeats: 3") +
                     Cast(10, Damage(1, kEnemies))},
             {.has = On(v1::TRIGGER_ALLY_SKILL, Damage(1, kEnemies))}}});
  EXPECT_EQ(end.a.dealt, Numbers({1, 0}));
}

TEST(EnergyTrigger, LetsTwoCastersFeedEachOtherOnlyOnceIn100Ms) {
  const std::string feed =
      Cast(10, OnPool("GIVE_ENERGY", 1000, kNeighbors) + Damage(1, kEnemies));
  for (const char* rules : {"", kFifo}) {
    const Ending end = Play({.a = {{.has = Pool("max: 10 start: 10") + feed},
                                   {.has = Pool("max: 1000") + feed}},
                             .b = {{.hp = 100'000}},
                             .rules = rules,
                             .until = 600'000});
    EXPECT_EQ(end.reason, v1::END_REASON_TIME_LIMIT);
    EXPECT_EQ(end.a.dealt, Numbers({6001, 6001}));
  }
}

TEST(CastReactions, GoToTheOthersInOwnerOrderBeforeAllySkill) {
  const auto on_ally = [](int mark) {
    return On(v1::TRIGGER_ALLY_CAST, Mark(mark));
  };
  const Ending end = Play(
      {.a = {{.has = On(v1::TRIGGER_ALLY_SKILL, Mark(4)) + on_ally(2)},
             {.has = Pool("max: 1 start: 1") + Passive("skill_repeats: 2") +
                     Every(100, Heal(1, kSelf), "energy_cost: 1") + on_ally(9)},
             {.has = On(v1::TRIGGER_ENEMY_CAST, Mark(9)) + on_ally(3)}},
       .b = {{.has = On(v1::TRIGGER_ENEMY_CAST, Damage(7, kOther))},
             {.has = on_ally(9)},
             {},
             {}},
       .banner = on_ally(1),
       .rules = kCounter});
  EXPECT_EQ(end.a.hp, Numbers({1000, 993, 1000}));
  EXPECT_EQ(end.b.hp, Numbers({999, 998, 997, 996}));
}

TEST(CastReactions, ThatAreCastsThemselvesProvokeNobody) {
  const std::string counter =
      Pool("max: 100 start: 100") +
      On(v1::TRIGGER_ENEMY_CAST, Damage(1, kOther), "energy_cost: 1");
  const Ending end =
      Play({.a = {{.has = counter + AtStart(Heal(1, kSelf), "energy_cost: 1")}},
            .b = {{.has = counter}}});
  EXPECT_EQ(end.a.dealt, Numbers({0}));
  EXPECT_EQ(end.b.dealt, Numbers({1}));
}

TEST(CastReactions, StopAt32OffersAnEvent) {
  const TestUnit watcher = {
      .has = Times(8, On(v1::TRIGGER_ENEMY_CAST, Damage(1, kOther)))};
  const Ending end =
      Play({.a = {{.has = Pool("max: 1 start: 1") + Cast(1, Heal(1, kSelf))}},
            .b = {watcher, watcher, watcher, watcher, watcher}});
  EXPECT_EQ(end.b.dealt, Numbers({8, 8, 8, 8, 0}));
}

}  // namespace
}  // namespace lanesim::engine_test
