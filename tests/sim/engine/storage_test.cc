// The engine's fixed storage holds the largest and longest legal battles, and
// no battle touches the heap.

#include <cstdint>
#include <cstdlib>
#include <string>

#include "gtest/gtest.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/result.h"
#include "tests/sim/engine/match.h"
#include "tests/sim/engine/samples.h"
#include "tests/sim/engine/scenario.h"
#include "tests/support/allocations.h"

namespace lanesim::engine_test {
namespace {

// Both sides have 12 placements with full equipment, 7 artifacts, 4 terrains
// and 64 synergies, and every entry has 8 abilities. Five synergies fill the
// side with summons and give each unit all 256 statuses, with a tick and an
// expiry. Every other ability is a copy of `ability`.
Match LargestMatch(const std::string& ability, const std::string& rules,
                   const std::string& order = "") {
  const std::string eight = Times(8, ability);
  Scenario scenario = {.a = {},
                       .b = {},
                       .rules = rules + "terrain: ['t', 't', 't', 't']",
                       .until = 200};
  scenario.catalog =
      Kind("u", {.hp = 10'000'000, .attack = 1, .interval = 1, .has = eight}) +
      Entry("equipment", "w", "slot: SLOT_WEAPON " + eight) +
      Entry("equipment", "a", "slot: SLOT_ARMOR " + eight) +
      Entry("equipment", "c", "slot: SLOT_ACCESSORY " + eight) +
      Entry("artifacts", "r", eight) + Entry("terrain", "t", eight) +
      Entry("synergies", "host", Times(8, AtStart(Times(8, Summon("u")))));
  for (int synergy = 0; synergy < 63; ++synergy) {
    std::string abilities;
    for (int i = 64 * synergy; i < 64 * (synergy + 1) && i < 256; i += 8) {
      std::string effects;
      for (int status = i; status < i + 8; ++status) {
        const std::string id = "s" + std::to_string(status);
        scenario.catalog +=
            Status(id, "duration_ms: 200 tick { every_ms: 200 damage: 1 }");
        effects += Apply(id, kAllies);
      }
      abilities += AtStart(effects);
    }
    scenario.catalog += Entry("synergies", "y" + std::to_string(synergy),
                              abilities.empty() ? eight : abilities);
  }
  scenario.deck = Times(12,
                        "back { unit: 'u' stars: 3 weapon: 'w' armor: 'a' "
                        "accessory: 'c' } ") +
                  Times(7, "artifacts: 'r' ");
  if (!order.empty()) {
    scenario.catalog += Entry("orders", "o", order);
    scenario.deck +=
        Times(3, "orders { order: 'o' lane: LANE_BACK at_ms: 200 } ");
  }
  Match match = MatchOf(scenario);
  match.b = match.a;
  return match;
}

// Returns the match under a catalog that `edit` has changed.
Match Edited(Match match, auto edit) {
  v1::Catalog content = match.catalog->proto();
  edit(content);
  match.catalog = catalog::Catalog::Create(content).value();
  return match;
}

// Adds 6 perks to both decks, which is the most of one kind. Each has the
// abilities of the artifact.
Match WithPerks(Match match) {
  for (int i = 0; i < 6; ++i) {
    match.a.add_perks()->set_perk("p" + std::to_string(i));
  }
  match.b = match.a;
  return Edited(match, [&](v1::Catalog& content) {
    for (const v1::DeckPerk& held : match.a.perks()) {
      v1::Perk& perk = *content.add_perks();
      perk.set_id(held.perk());
      perk.set_tier(1);
      perk.add_tags("t");
      *perk.mutable_abilities() = content.artifacts(0).abilities();
    }
  });
}

// This is LargestMatch with perks as well, and each ability an aura that
// adds 1 to its allies' attack.
Match MostAuras(const std::string& more = "") {
  return WithPerks(LargestMatch(Aura("attack: 1", kAllies, more), ""));
}

// This is LargestMatch with perks and 3 orders as well. Every unit has a pool,
// and its abilities are `energy` abilities that it can pay for once each.
Match MostCasts(const std::string& rules) {
  const Match timers = WithPerks(
      LargestMatch(Every(200, Damage(1, kRandomEnemy)), rules, "cost: 0"));
  return Edited(timers, [](v1::Catalog& content) {
    const auto make_casts = [](auto& entry) {
      for (v1::Ability& ability : *entry.mutable_abilities()) {
        ability.set_on(v1::TRIGGER_ENERGY);
        ability.clear_every_ms();
        ability.set_energy_cost(1);
        ability.set_max_uses(1);
      }
    };
    v1::Unit& unit = *content.mutable_units(0);
    unit.mutable_energy()->set_max(32);
    unit.mutable_energy()->set_start(32);
    make_casts(unit);
    for (v1::Equipment& item : *content.mutable_equipment()) make_casts(item);
  });
}

// The abilities of a side of LargestMatch that `ability` writes: the banner's
// 59 synergies, 4 terrains and 7 artifacts, 12 placements and 20 summons.
constexpr int64_t kBannerAbilities = 8 * (59 + 4 + 7);
constexpr int64_t kPlacementAbilities = 8 * 4 * 12;
constexpr int64_t kSummonAbilities = 8 * 20;
constexpr int64_t kLargestSideHp = 12 * 32'400'000 + 20 * 10'000'000;
// 256 ticks on each of 32 units; the swings of 12 placements and 20 summons.
constexpr int64_t kLargestSideLoss = 256 * 32 + 12 * 2 + 20;

TEST(Capacity, HoldsEveryTimerThatTheRulesAllow) {
  for (const char* rules : {"", kFifo}) {
    const v1::BattleResult result =
        PlayFast(LargestMatch(Every(200, Damage(1, kRandomEnemy)), rules));
    const int64_t hp = kLargestSideHp - kLargestSideLoss - kBannerAbilities -
                       kPlacementAbilities - kSummonAbilities;
    EXPECT_EQ(result.side_a().hp(), hp);
    EXPECT_EQ(result.side_b().hp(), hp);
  }
}

TEST(Capacity, HoldsThreeOrdersBesideEveryOtherTimer) {
  const std::string mark = Damage(1, kRandomEnemy);
  for (const char* rules : {"", kFifo}) {
    const Match match = LargestMatch(Every(200, mark), rules,
                                     On(v1::TRIGGER_ORDER_GIVEN, mark));
    EXPECT_EQ(PlayFast(match).side_a().hp(),
              kLargestSideHp - kLargestSideLoss - kBannerAbilities -
                  kPlacementAbilities - kSummonAbilities - 3);
  }
}

// Without the bound on passes, the start alone would make a billion ticks. The
// leader's banner uses it up, on its own side.
TEST(Capacity, BoundsTheTicksOfOneEvent) {
  const std::string ticks = Times(8, Do("TICK", kAllies, "times: 8"));
  const v1::BattleResult result = PlayFast(LargestMatch(AtStart(ticks), ""));
  EXPECT_EQ(result.side_a().hp(),
            kLargestSideHp - kLargestSideLoss - 1024 * 32 * 256);
  EXPECT_EQ(result.side_b().hp(), kLargestSideHp - kLargestSideLoss);
}

TEST(Capacity, HoldsEveryConditionalPassiveThatTheRulesAllow) {
  const v1::BattleResult result = PlayFast(LargestMatch(
      Passive("attack: 1", kAllies, "while_hp_at_most_pct: 100"), ""));
  EXPECT_EQ(result.side_a().hp(),
            kLargestSideHp - kLargestSideLoss -
                12 * (kBannerAbilities + kPlacementAbilities));
}

TEST(Capacity, HoldsEveryAuraThatTheRulesAllow) {
  // Each of a side's 32 units swings once, under all of that side's auras.
  constexpr int64_t kAuras =
      kBannerAbilities + 8 * 6 + kPlacementAbilities + kSummonAbilities;
  EXPECT_EQ(PlayFast(MostAuras()).side_a().hp(),
            kLargestSideHp - kLargestSideLoss - 32 * kAuras);
  // One copy counts for each of 59 synergies, 6 perks and 6 other entries.
  EXPECT_EQ(PlayFast(MostAuras("max_copies: 1")).side_a().hp(),
            kLargestSideHp - kLargestSideLoss - 32 * 8 * (59 + 6 + 6));
}

TEST(Capacity, HoldsEveryPoolAndCastBesideEveryOtherTimer) {
  for (const char* rules : {"", kFifo}) {
    EXPECT_EQ(PlayFast(MostCasts(rules)).side_a().hp(),
              kLargestSideHp - kLargestSideLoss - kBannerAbilities - 8 * 6 -
                  kPlacementAbilities - kSummonAbilities);
  }
}

// The engine renumbers its FIFO counter long before this battle ends. Who is
// hit by which mark shows the order of the timers throughout.
TEST(Capacity, FifoOrderSurvivesMillionsOfTimerSettings) {
  Scenario scenario = {
      .a = {},
      .catalog = Status("s", "duration_ms: 500 modifiers { attack: 1 }"),
      .rules = std::string(kFifo) + kCounter,
      .until = 600'000};
  for (int i = 1; i <= 5; ++i) {
    // The slowest timers stay set across a renumbering, and end in a tie.
    scenario.a.push_back(
        {.hp = 10'000'000,
         .interval = 100 * i,
         .has = Every(100 * (6 - i), Mark(i) + Times(7, Apply("s", kAllies))) +
                Every(100, Times(8, Apply("s", kEnemies))) +
                Every(600'000 / i, Mark(1000 * i))});
  }
  scenario.b = scenario.a;
  const Match match = MatchOf(scenario);
  const ReferenceRun run = PlayReference(match);
  EXPECT_GT(run.coverage.timer_settings, 3'000'000);
  EXPECT_EQ(Text(PlayFast(match)), Text(run.result));
}

TEST(Allocations, AreSeenByTheCounter) {
  struct alignas(128) Aligned {};
  const int64_t before = support::AllocationCount();
  // Through a volatile, so that the compiler must make each allocation.
  void* volatile block = std::malloc(1);
  std::free(block);
  block = new int;
  delete static_cast<int*>(block);
  block = new Aligned[2];
  delete[] static_cast<Aligned*>(block);
  EXPECT_EQ(support::AllocationCount() - before, 3);
}

void ExpectNoAllocation(const Match& match) {
  const Prepared prepared(match);
  engine::Battle battle;
  battle.Reserve(prepared.setting());

  const int64_t before = support::AllocationCount();
  prepared.Start(battle);
  int64_t work = 10;
  if (!battle.Run(work)) battle.Finish();
  const engine::BattleResult result = battle.result();
  const engine::UnitResult unit = battle.unit_result(engine::kSideA, 0);
  EXPECT_EQ(support::AllocationCount() - before, 0);

  EXPECT_GE(result.hp[engine::kSideA], unit.hp);
}

TEST(Allocations, NoneFromTheStartToTheResult) {
  ForAnyMatches(2'000, ExpectNoAllocation);
}

TEST(Allocations, NoneInTheLargestBattle) {
  ExpectNoAllocation(
      LargestMatch(Every(200, Damage(1, kRandomEnemy)), kFifo, "cost: 0"));
}

TEST(Allocations, NoneWithTheMostAurasOrCasts) {
  ExpectNoAllocation(MostAuras("max_copies: 1"));
  ExpectNoAllocation(MostCasts(kFifo));
}

}  // namespace
}  // namespace lanesim::engine_test
