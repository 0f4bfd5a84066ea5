// Tests converting decks, rules and the content to the engine's plain data.

#include "sim/catalog/resolve.h"

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/builtin.h"
#include "tests/sim/catalog/helpers.h"

namespace lanesim::catalog {
namespace {

using ::testing::ElementsAre;

absl::StatusOr<engine::Deck> DeckOf(const std::string& text) {
  return ResolveDeck(*BuiltIn(), FromText<v1::Deck>(text));
}

absl::StatusOr<engine::Rules> RulesOf(const std::string& text) {
  return ResolveRules(*BuiltIn(), FromText<v1::Rules>(text));
}

TEST(ResolveDeck, NumbersPlacementsFromTheFront) {
  const engine::Deck deck = DeckOf(R"(
      back { unit: "boss" stars: 3 weapon: "magic_bullet"
             accessory: "watch_rare" bonus_hp: 10000000 bonus_attack: 1000000 }
      front { custom { hp: 10000000 attack: 0 interval_ms: 600000 } }
      artifacts: ["trinity", "trinity"])")
                                .value();
  const v1::Catalog& proto = BuiltIn()->proto();
  ASSERT_EQ(deck.placement_count, 2);
  const engine::Placement& custom = deck.placements[0];
  EXPECT_EQ(custom.lane, engine::Lane::kFront);
  EXPECT_EQ(custom.unit, engine::kNone);
  EXPECT_EQ(custom.custom.hp, 10'000'000);
  EXPECT_EQ(custom.custom.interval_ms, 600'000);
  EXPECT_EQ(custom.stars, 1);
  const engine::Placement& boss = deck.placements[1];
  EXPECT_EQ(boss.lane, engine::Lane::kBack);
  EXPECT_EQ(proto.units(boss.unit).id(), "boss");
  EXPECT_EQ(boss.stars, 3);
  EXPECT_EQ(proto.equipment(boss.equipment[0]).id(), "magic_bullet");
  EXPECT_EQ(boss.equipment[1], engine::kNone);
  EXPECT_EQ(proto.equipment(boss.equipment[2]).id(), "watch_rare");
  EXPECT_EQ(boss.bonus_hp, 10'000'000);
  EXPECT_EQ(boss.bonus_attack, 1'000'000);
  ASSERT_EQ(deck.artifact_count, 2);
  EXPECT_EQ(proto.artifacts(deck.artifacts[1]).id(), "trinity");
}

absl::StatusOr<engine::Deck> DeckWithOrders(const std::string& orders) {
  v1::Catalog proto = BuiltIn()->proto();
  proto.add_orders()->set_id("harass");
  proto.add_orders()->set_id("hold");
  return ResolveDeck(*Catalog::Create(proto).value(),
                     FromText<v1::Deck>("mid { unit: 'boss' } " + orders));
}

TEST(ResolveDeck, KeepsUpToThreeOrders) {
  const std::string three = R"(
      orders { order: "hold" lane: LANE_BACK at_ms: 600000 }
      orders { order: "harass" lane: LANE_FRONT when: WHEN_ALLY_HURT threshold: 100 }
      orders { order: "hold" lane: LANE_MID when: WHEN_ALLIES_AT_MOST at_ms: 700 })";
  const engine::Deck deck = DeckWithOrders(three).value();
  ASSERT_EQ(deck.order_count, 3);
  EXPECT_EQ(deck.orders[0].order, 1);
  EXPECT_EQ(deck.orders[0].lane, engine::Lane::kBack);
  EXPECT_EQ(deck.orders[0].when, engine::When::kAlways);
  EXPECT_EQ(deck.orders[0].at_ms, 600'000);
  EXPECT_EQ(deck.orders[1].when, engine::When::kAllyHurt);
  EXPECT_EQ(deck.orders[1].threshold, 100);
  EXPECT_EQ(deck.orders[1].at_ms, 0);
  EXPECT_EQ(deck.orders[2].at_ms, 700);
  EXPECT_EQ(ErrorOf(DeckWithOrders(three + " orders {}")),
            ".orders: may hold at most 3, not 4");
}

TEST(ResolveDeck, NamesEachFaultOfAnOrder) {
  const std::string hold = "order: 'hold' lane: LANE_MID ";
  const std::string cases[][2] = {
      {"order: 'holt'", R"(order: unknown order "holt"; did you mean "hold"?)"},
      {"order: 'hold' at_ms: 100",
       "lane: must be LANE_FRONT, LANE_MID or LANE_BACK"},
      {hold, "at_ms: must be 100 to 600000, not 0"},
      {hold + "at_ms: 600001", "at_ms: must be 100 to 600000, not 600001"},
      {hold + "at_ms: 100 threshold: 1", "threshold: needs a `when`"},
      {hold + "when: WHEN_ALLY_HURT", "threshold: must be 1 to 100, not 0"},
      {hold + "when: WHEN_ENEMIES_AT_LEAST threshold: 33",
       "threshold: must be 0 to 32, not 33"},
      {hold + "when: 9", "when: unknown enum value 9"},
  };
  for (const auto& [fields, fault] : cases) {
    EXPECT_EQ(ErrorOf(DeckWithOrders("orders { " + fields + " }")),
              ".orders[0]." + fault);
  }
  EXPECT_THAT(ErrorOf(DeckOf("mid { unit: 'boss' } orders { " + hold + "}")),
              testing::StartsWith(".orders[0].order: unknown order \"hold\""));
}

TEST(ResolveDeck, TakesTwelvePlacementsAndSevenArtifacts) {
  std::string full;
  for (int i = 0; i < 12; ++i) full += "mid { unit: 'boss' } ";
  for (int i = 0; i < 7; ++i) full += "artifacts: 'trinity' ";
  EXPECT_EQ(ErrorOf(DeckOf(full)), "");
  EXPECT_EQ(ErrorOf(DeckOf(full + "back { unit: 'boss' }")),
            ": a deck needs 1 to 12 placements, not 13");
  EXPECT_EQ(ErrorOf(DeckOf(full + "artifacts: 'trinity'")),
            ".artifacts: may hold at most 7, not 8");
  EXPECT_EQ(ErrorOf(DeckOf("")), ": a deck needs 1 to 12 placements, not 0");
}

TEST(ResolveDeck, NamesThePathOfEachFault) {
  const std::string cases[][2] = {
      {"", ": a placement needs unit or custom"},
      {"unit: 'boss' custom {}",
       ": a placement takes unit or custom, not both"},
      {"unit: 'der_freischuts'",
       R"(.unit: unknown unit "der_freischuts"; did you mean "der_freischutz"?)"},
      {"unit: 'boss' stars: 4", ".stars: must be 1 to 3, not 4"},
      {"unit: 'boss' stars: -1", ".stars: must be 1 to 3, not -1"},
      {"unit: 'boss' bonus_hp: -1", ".bonus_hp: must be 0 to 10000000, not -1"},
      {"unit: 'boss' bonus_attack: 1000001",
       ".bonus_attack: must be 0 to 1000000, not 1000001"},
      {"unit: 'boss' armor: 'dagger_rare'",
       R"(.armor: "dagger_rare" goes in the weapon slot, not the armor slot)"},
      {"unit: 'boss' armor: 'standard_weapon_rar'",
       R"(.armor: unknown armor "standard_weapon_rar")"},
      {"custom {}", ".custom.hp: must be 1 to 10000000, not 0"},
      {"custom { hp: 1 attack: -1 }",
       ".custom.attack: must be 0 to 1000000, not -1"},
      {"custom { hp: 1 }", ".custom.interval_ms: must be 1 to 600000, not 0"},
  };
  for (const auto& [fields, fault] : cases) {
    EXPECT_EQ(ErrorOf(DeckOf("back { unit: 'boss' } back {" + fields + "}")),
              ".back[1]" + fault);
  }
  EXPECT_EQ(
      ErrorOf(DeckOf("mid { unit: 'boss' } artifacts: 'trinty'")),
      R"(.artifacts[0]: unknown artifact "trinty"; did you mean "trinity"?)");
}

TEST(ResolveRules, FillsInTheDefaults) {
  const engine::Rules rules = RulesOf("").value();
  EXPECT_EQ(rules.time_limit_ms, 60'000);
  EXPECT_EQ(rules.min_attack_interval_ms, 200);
  EXPECT_EQ(rules.tie_break, engine::TieBreak::kSpeed);
  EXPECT_EQ(rules.chance, engine::Chance::kSeeded);
  EXPECT_EQ(rules.on_time_limit, engine::OnTimeLimit::kDraw);
}

TEST(ResolveRules, KeepsEveryChoice) {
  const engine::Rules rules = RulesOf(R"(
      time_limit_ms: 600000 min_attack_interval_ms: 50 tie_break: TIE_BREAK_FIFO
      chance: CHANCE_COUNTER on_time_limit: ON_TIME_LIMIT_HP_TOTAL
      terrain: ["long_night", "fortified_front", "long_night"]
      disable_synergies: true)")
                                  .value();
  EXPECT_EQ(rules.time_limit_ms, 600'000);
  EXPECT_EQ(rules.min_attack_interval_ms, 50);
  EXPECT_EQ(rules.tie_break, engine::TieBreak::kFifo);
  EXPECT_EQ(rules.chance, engine::Chance::kCounter);
  EXPECT_EQ(rules.on_time_limit, engine::OnTimeLimit::kHpTotal);
  EXPECT_THAT(rules.terrain, ElementsAre(1, 0, 1));
  EXPECT_TRUE(rules.disable_synergies);
}

TEST(ResolveRules, NamesEachFault) {
  const std::string cases[][2] = {
      {"time_limit_ms: 600001",
       ".time_limit_ms: must be 1 to 600000, not 600001"},
      {"min_attack_interval_ms: 49",
       ".min_attack_interval_ms: must be 50 to 10000, not 49"},
      {"tie_break: 3", ".tie_break: unknown enum value 3"},
      {"chance: -1", ".chance: unknown enum value -1"},
      {"on_time_limit: 9", ".on_time_limit: unknown enum value 9"},
      {"terrain: ['', '', '', '', '']", ".terrain: may hold at most 4, not 5"},
      {"terrain: 'long_nite'",
       R"(.terrain[0]: unknown terrain "long_nite"; did you mean "long_night"?)"},
  };
  for (const auto& [text, fault] : cases) {
    EXPECT_EQ(ErrorOf(RulesOf(text)), fault);
  }
}

// Battles against the reference engine cover the rest of the translation.
TEST(Content, TurnsNamesIntoNumbers) {
  const auto catalog = Catalog::Create(FromText<v1::Catalog>(R"(
      statuses { id: "b" max_stacks: 2 }
      statuses { id: "a" max_stacks: 1 }
      units {
        id: "u" hp: 1 interval_ms: 1 tags: "tank"
        abilities {
          id: "a" on: TRIGGER_HIT
          effects { action: ACTION_STATUS status: "b"
                    to { who: WHO_ALLIES filter { tag: "tank" lanes: LANE_BACK } } }
          effects { action: ACTION_PULL
                    to { who: WHO_OTHER
                         filter { tag: "nobody" interval_at_most_ms: 2147483647 } } }
          effects { action: ACTION_SUMMON unit: "u" lane: LANE_MID }
          effects { action: ACTION_SUMMON unit: "u" lane: LANE_MID }
        }
      })"))
                           .value();
  const engine::Content& content = catalog->content();
  const engine::UnitKind& unit = content.units[0];
  const auto& effects = unit.entry.abilities[0].effects;
  EXPECT_EQ(effects[0].status, 1);
  EXPECT_EQ(content.statuses[1].max_stacks, 2);
  EXPECT_EQ(effects[0].to.filter(),
            (engine::Filter{.lanes = 0b100, .tag = unit.tags[0]}));
  EXPECT_NE(effects[1].to.filter().tag, unit.tags[0]);
  EXPECT_NE(effects[1].to.filter().tag, engine::kNoTag);
  EXPECT_EQ(effects[1].to.filter().interval_at_most_ms, 600'000);
  ASSERT_EQ(content.summons.size(), 1);
  EXPECT_EQ(content.summons[0].lane, engine::Lane::kMid);
}

TEST(ResolveDeck, AnErrorCarriesItsFaultAsData) {
  const auto deck = FromText<v1::Deck>("back { unit: 'boss' stars: 4 }");
  EXPECT_EQ(ResolveDeck(*BuiltIn(), deck).status(),
            text::FieldError(v1::REASON_NUMBER_OUT_OF_RANGE, ".back[0].stars",
                             4, "must be 1 to 3, not 4"));
}

TEST(ResolveRules, AnErrorCarriesItsFaultAsData) {
  EXPECT_EQ(RulesOf("chance: 7").status(),
            text::FieldError(v1::REASON_UNKNOWN_ENUM_VALUE, ".chance", 7,
                             "unknown enum value 7"));
  EXPECT_EQ(RulesOf("terrain: ['', '', '', '', '']").status(),
            text::FieldError(v1::REASON_TOO_MANY, ".terrain", 5,
                             "may hold at most 4, not 5"));
}

}  // namespace
}  // namespace lanesim::catalog
