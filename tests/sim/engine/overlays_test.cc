// The example overlays do what they say.

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/file/file.h"
#include "sim/base/json/json_reader.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/load.h"
#include "sim/catalog/resolve.h"
#include "tests/reference/coverage.h"
#include "tests/reference/setting.h"
#include "tests/sim/engine/match.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

std::shared_ptr<const catalog::Catalog> Overlay(const std::string& name) {
  return catalog::Load("examples/overlays/" + name + ".txtpb", {}).value();
}

v1::Deck DeckFrom(const std::string& text) {
  v1::Deck deck;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &deck));
  return deck;
}

// A placement that swings every 200 ms.
std::string Plain(const std::string& lane, int hp, int attack) {
  return lane + " { custom { interval_ms: 200 hp: " + std::to_string(hp) +
         " attack: " + std::to_string(attack) + " } } ";
}

Ending PlayOrders(const std::string& a, const std::string& b, int until) {
  static const auto kCatalog = Overlay("lane_orders");
  Match match = {.catalog = kCatalog, .a = DeckFrom(a), .b = DeckFrom(b)};
  match.rules.set_time_limit_ms(until);
  match.rules.set_disable_synergies(true);
  return PlayMatch(match);
}

TEST(LaneOrders, AreOffByDefault) {
  const v1::Deck deck =
      DeckFrom(Plain("front", 1, 1) +
               "orders { order: 'hold' lane: LANE_MID at_ms: 500 }");
  EXPECT_FALSE(catalog::ResolveDeck(*catalog::BuiltIn(), deck).ok());
  EXPECT_TRUE(catalog::ResolveDeck(*Overlay("lane_orders"), deck).ok());
}

TEST(Harass, SlowsOneEnemyLaneByTwelvePercentForThreeSeconds) {
  // The 13 waits from 600 to 3512 ms take 224 ms each, and the next takes 200.
  const std::string a = Plain("front", 1000, 0) +
                        "orders { order: 'harass' lane: LANE_MID at_ms: 500 }";
  const std::string b = Plain("front", 1000, 0) + Plain("mid", 1000, 0);
  EXPECT_EQ(PlayOrders(a, b, 3711).b.swings, Numbers({18, 16}));
  EXPECT_EQ(PlayOrders(a, b, 3712).b.swings, Numbers({18, 17}));
}

TEST(Harass, DrainsTheSupplyUntilItIsCancelled) {
  // Two of them have spent all 100 by 2500 ms, so the slowing ends at 3000 ms,
  // after 11 waits of 224 ms.
  const Ending end =
      PlayOrders(Plain("front", 1000, 0) +
                     "orders { order: 'harass' lane: LANE_FRONT at_ms: 500 } "
                     "orders { order: 'harass' lane: LANE_MID at_ms: 500 }",
                 Plain("front", 1000, 0) + Plain("mid", 1000, 0), 3664);
  EXPECT_EQ(end.b.swings, Numbers({17, 17}));
}

TEST(Hold, DelaysSkillsAndSummonsIfTheLaneStandsForASecond) {
  // It deals 90 at 1200 ms, and would summon at 8000 ms.
  const auto has_summoned = [](int front_hp, int by) {
    return PlayOrders(
               Plain("front", front_hp, 0) + Plain("back", 9999, 0) +
                   "orders { order: 'hold' lane: LANE_FRONT at_ms: 500 }",
               "front { unit: 'army_in_black' }", by)
               .b.total_hp > 250;
  };
  EXPECT_FALSE(has_summoned(91, 9999));
  EXPECT_TRUE(has_summoned(91, 10'000));
  EXPECT_TRUE(has_summoned(90, 8000));
}

TEST(Withdraw, MovesAHurtUnitToTheBackWhereItWaitsASecond) {
  // The fifth blow, at 1000 ms, leaves it half. Its next swing moves from
  // 1200 to 2200 ms.
  const std::string a = Plain("front", 1000, 0) + Plain("mid", 1000, 0) +
                        "orders { order: 'withdraw' lane: LANE_FRONT when: "
                        "WHEN_ALLY_HURT threshold: 50 }";
  const std::string b = Plain("front", 1000, 100);
  EXPECT_EQ(PlayOrders(a, b, 2199).a.swings, Numbers({5, 10}));
  const Ending end = PlayOrders(a, b, 2200);
  EXPECT_EQ(end.a.swings, Numbers({6, 11}));
  EXPECT_EQ(end.a.hp, Numbers({500, 400}));
}

google::protobuf::RepeatedPtrField<v1::Deck> ExampleDecks(
    const std::string& stage) {
  const std::string path = "examples/decks/" + stage + ".json";
  v1::BatchSimulateRequest request;
  EXPECT_EQ(
      json::ReadJson(file::ReadFileBytes(path, 1 << 20).value(), path, request),
      absl::OkStatus());
  return request.decks();
}

// The percentage of a stage's battles that end otherwise when A has `order`.
int PercentChangedBy(const std::string& order, const std::string& stage) {
  const auto decks = ExampleDecks(stage);
  Match match = {.catalog = Overlay("lane_orders")};
  int changed = 0;
  for (int i = 0; i < 100; ++i) {
    match.a = decks[i];
    match.b = decks[i + 1];
    const std::string without = Text(PlayFast(match));
    match.a.MergeFrom(DeckFrom("orders { lane: LANE_FRONT " + order + " }"));
    const v1::BattleResult with = PlayFast(match);
    EXPECT_EQ(Text(with), Text(PlayReference(match).result));
    if (Text(with) != without) ++changed;
  }
  return changed;
}

TEST(LaneOrders, ComeInTimeToChangeTheExampleBattles) {
  for (const char* stage : {"mid", "late"}) {
    for (const char* order :
         {"order: 'harass' at_ms: 500", "order: 'hold' at_ms: 500",
          "order: 'withdraw' when: WHEN_ALLY_HURT threshold: 50"}) {
      EXPECT_GE(PercentChangedBy(order, stage), 25) << stage << " " << order;
    }
  }
}

bool Shows(const reference::Coverage& coverage, const std::string& mechanic) {
  v1::Trigger trigger = {};
  v1::Action action = {};
  if (v1::Trigger_Parse(mechanic, &trigger))
    return coverage.triggers[trigger] > 0;
  if (v1::Action_Parse(mechanic, &action)) return coverage.actions[action] > 0;
  return coverage.mechanics.contains(mechanic);
}

// Everyone wears `id` in that slot, but for one who brings poison.
v1::Deck Wearing(v1::Deck deck, v1::Slot slot, const std::string& id) {
  for (auto* lane :
       {deck.mutable_front(), deck.mutable_mid(), deck.mutable_back()}) {
    for (v1::Placement& placement : *lane) {
      if (slot == v1::SLOT_WEAPON) placement.set_weapon(id);
      if (slot == v1::SLOT_ARMOR) placement.set_armor(id);
      if (slot == v1::SLOT_ACCESSORY) placement.set_accessory(id);
    }
  }
  deck.MergeFrom(
      DeckFrom("back { unit: 'der_freischutz' weapon: 'venom_fang' }"));
  return deck;
}

TEST(MechanicsOverlay, HasAnItemForEachMechanicThatChangesAnExampleBattle) {
  const auto overlay = Overlay("mechanics");
  const auto decks = ExampleDecks("mid");
  const auto changes_a_battle = [&](const std::string& id,
                                    const char* mechanic) {
    const v1::Slot slot =
        reference::ById(overlay->proto().equipment(), id).slot();
    for (int i = 1; i < decks.size(); ++i) {
      Match match = {.catalog = overlay,
                     .a = Wearing(decks[i - 1], slot, id),
                     .b = decks[i]};
      const ReferenceRun with = PlayReference(match);
      EXPECT_EQ(Text(PlayFast(match)), Text(with.result));
      match.a = Wearing(decks[i - 1], slot, "");
      if (Shows(with.coverage, mechanic) &&
          Text(PlayFast(match)) != Text(with.result))
        return true;
    }
    return false;
  };
  for (const auto& [id, mechanic] :
       {std::pair("leech_needle", "a filter on a status"),
        {"plague_knife", "a bonus"},
        {"scatter_gun", "several passes"},
        {"reaping_hook", "a pass for a kill"},
        {"venom_censer", "COUNT_ENEMY_STACKS"},
        {"momentum_blade", "COUNT_SWINGS"},
        {"mourning_bell", "COUNT_FALLEN_ALLIES"},
        {"barbed_charm", "TRIGGER_STATUS_APPLIED"},
        {"metronome", "an occurrence before the n-th"},
        {"chorus_mask", "TRIGGER_ALLY_SKILL"},
        {"echo_shell", "a repeated skill"},
        {"catalyst", "a tick by name"},
        {"shield_breaker", "ACTION_STRIP_SHIELDS"},
        {"pure_water", "a dispel by source"},
        {"warding_cloak", "a spent ward"},
        {"stone_skin", "a capped hit"},
        {"loaded_dice", "a draw among shares"}}) {
    ASSERT_EQ(std::ranges::count(overlay->proto().equipment(), id,
                                 &v1::Equipment::id),
              1)
        << id;
    EXPECT_TRUE(changes_a_battle(id, mechanic)) << id;
  }
}

}  // namespace
}  // namespace lanesim::engine_test
