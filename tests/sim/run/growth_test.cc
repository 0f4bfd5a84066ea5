// Merges, levels, perks and quests, against the design's numbers.

#include "sim/run/growth.h"

#include <array>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/explain/notation.h"
#include "sim/run/holdings.h"
#include "tests/sim/run/table.h"

namespace lanesim::run {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsSupersetOf;

std::string LineOf(Table& table) {
  return explain::DeckLine(table.view().deck());
}

TEST(Merge, TakesThreeCopiesAndBagsWhatNoLongerFits) {
  Table table(1, 1, 5,
              "one_sin+dagger_rare+hp=10, one_sin+rifle_rare+thorn_mail+hp=5");
  table.Give(v1::WARE_UNIT, "one_sin");
  EXPECT_EQ(LineOf(table), "one_sin*2+dagger_rare+thorn_mail+hp=15 / - / -");
  EXPECT_THAT(table.view().spare_equipment(), ElementsAre("rifle_rare"));
  for (int copy = 4; copy <= 9; ++copy) {
    EXPECT_EQ(table.view().deck().front(0).stars(), 2);
    table.Give(v1::WARE_UNIT, "one_sin");
  }
  EXPECT_EQ(LineOf(table), "one_sin*3+dagger_rare+thorn_mail+hp=15 / - / -");
  EXPECT_EQ(table.view().bench_size(), 0);
}

TEST(Fusion, MakesApocalypseBirdOfTheThreeBirds) {
  Table table(1, 1, 5,
              "big_bird*2+thorn_mail / boss / judgement_bird*2+dagger_rare");
  EXPECT_FALSE(
      CheckChoice(table.rules, table.view(), Choice(v1::MOVE_FUSE)).ok());
  table.Give(v1::WARE_UNIT, "punishing_bird");
  table.Do(Choice(v1::MOVE_FUSE));
  EXPECT_EQ(LineOf(table), "apocalypse_bird+dagger_rare+thorn_mail / boss / -");
  EXPECT_EQ(table.view().bench_size(), 0);
}

TEST(Level, GivesStatPointsGoldAndAPickOfOnePerkOutOfThree) {
  const v1::GrowthRules& growth = BuiltInRules().economy().growth();
  Table table(1, 1, 5);
  table.view().set_experience(growth.level_cost() - 1);
  table.Meet(kGiant);
  EXPECT_EQ(table.view().level(), 2);
  EXPECT_EQ(table.Events("gold", "level").at(0).amount(), growth.level_gold());
  EXPECT_EQ(table.Events("experience", "time").empty(), false);
  const std::vector<v1::RunChoice> choices =
      ListChoices(table.rules, table.view());
  ASSERT_EQ(choices.size(), 3);
  table.Do(choices[1]);
  EXPECT_EQ(table.view().deck().perks(0).perk(), choices[1].id());
  table.Do(Choice(v1::MOVE_RAISE_HP));
  v1::RunChoice rest = Choice(v1::MOVE_RAISE_ATTACK);
  rest.set_points(growth.level_stat_points() - 1);
  table.Do(rest);
  EXPECT_EQ(table.view().stat_points(), 0);
  EXPECT_EQ(table.view().deck().front(0).bonus_hp(), growth.point_hp());
  EXPECT_EQ(table.view().deck().front(0).bonus_attack(),
            rest.points() * growth.point_attack());
}

TEST(Level, OpensFrom3To12PlacesAndFrom5To7Slots) {
  for (const auto& [level, places, slots] :
       {std::tuple(1, 3, 5), {30, 12, 7}}) {
    Table table(1, 1, 5, "boss");
    table.view().set_level(level);
    for (const v1::Unit& unit : table.rules.content().units()) {
      table.Give(v1::WARE_UNIT, unit.id());
      table.Give(v1::WARE_ARTIFACT, "trinity");
    }
    EXPECT_EQ(OwnedUnits(table.view()).size() - table.view().bench_size(),
              places);
    EXPECT_EQ(table.view().deck().artifacts_size(), slots);
  }
}

TEST(Experience, ComesFromTimeEventsBattlesAndQuests) {
  std::set<std::string> sources;
  for (int seed = 0; seed < 60; ++seed) {
    Table table(seed, 1, seed % 6, kGiant);
    table.view().add_quests()->set_quest("duelist");
    table.view().mutable_quests()->rbegin()->set_progress(2);
    table.Do(ListChoices(table.rules, table.view()).front());
    for (const v1::RunEvent& event : table.events) {
      if (event.kind() == "experience") sources.insert(event.source());
    }
  }
  EXPECT_THAT(sources, IsSupersetOf({"time", "event", "pve", "pvp", "quest"}));
}

// The ids of a tier that are on offer.
std::vector<std::string> OnOffer(int tier, int level,
                                 const std::string& perks = "",
                                 int bosses = 0) {
  v1::RunView view;
  view.set_level(level);
  view.set_bosses_beaten(bosses);
  *view.mutable_deck() = DeckOf("boss " + perks);
  std::vector<std::string> ids;
  for (const v1::Perk* perk : BuiltInRules().perks()) {
    if (perk->tier() == tier && IsOnOffer(BuiltInRules(), view, *perk))
      ids.push_back(perk->id());
  }
  return ids;
}

TEST(Perks, Are12And10And7And3) {
  std::array<int, 4> tiers = {};
  for (const v1::Perk* perk : BuiltInRules().perks()) ++tiers[perk->tier() - 1];
  EXPECT_THAT(tiers, ElementsAre(12, 10, 7, 3));
}

TEST(Perks, OpenAtLevels3And5And7WithTheirConditions) {
  EXPECT_EQ(OnOffer(1, 1).size(), 12);
  EXPECT_EQ(OnOffer(2, 2).size(), 0);
  EXPECT_EQ(OnOffer(2, 3).size(), 10);
  const std::string offense = "@+whetstone @+keen_eye";
  EXPECT_EQ(OnOffer(3, 4, offense).size(), 0);
  EXPECT_EQ(OnOffer(3, 5, "@+whetstone*5").size(), 0);
  EXPECT_THAT(OnOffer(3, 5, offense), ElementsAre("carnage", "giant_bane"));
  // The main tag is judged anew.
  EXPECT_THAT(
      OnOffer(3, 5, offense + " @+light_step @+second_swing @+quick_hands"),
      ElementsAre("tempest"));
  EXPECT_EQ(OnOffer(4, 6, "", 1).size(), 0);
  EXPECT_EQ(OnOffer(4, 7).size(), 0);
  EXPECT_EQ(OnOffer(4, 7, "", 1).size(), 3);
}

TEST(Perks, StopAtSixOfEachKindAndAtLevel5) {
  const std::string passives =
      "@+whetstone*5 @+keen_eye*4 @+thick_hide @+padding @+light_step "
      "@+leeching";
  EXPECT_THAT(OnOffer(1, 1, passives),
              ElementsAre("field_dressing", "keen_eye", "leeching",
                          "light_step", "padding", "raised_guard",
                          "stinging_dust", "thick_hide", "thrown_stone"));
  const std::string timers =
      " @+thrown_stone @+raised_guard @+field_dressing @+toxic_mist "
      "@+warm_light";
  EXPECT_THAT(OnOffer(1, 1, passives + timers), Contains("stinging_dust"));
  EXPECT_THAT(OnOffer(1, 1, passives + timers + " @+sniping"),
              testing::Not(Contains("stinging_dust")));
}

TEST(Quests, HaveTheFiveGoalsAndTheDesignsPay) {
  std::set<v1::Goal> goals;
  for (const v1::Quest* quest : BuiltInRules().quests()) {
    goals.insert(quest->goal());
    if (quest->goal() == v1::GOAL_COLLECT) {
      EXPECT_EQ(quest->equipment(), v1::RARITY_EPIC);
    } else if (quest->goal() == v1::GOAL_WIN_PVP) {
      EXPECT_EQ(quest->artifact(), v1::RARITY_RARE);
    }
  }
  EXPECT_EQ(goals.size(), 5);
}

TEST(Quests, CountTheirGoalAndPayOnce) {
  Table table(1, 11, 5, "one_sin+time_eater");
  for (const char* id : {"collect_waw", "well_dressed", "survivor", "champion"})
    table.view().add_quests()->set_quest(id);
  table.view().mutable_quests(3)->set_progress(7);
  const auto done_by = [&](const v1::Deck& deck) {
    v1::RunChoice arrange = Choice(v1::MOVE_ARRANGE);
    *arrange.mutable_deck() = deck;
    table.view().clear_draft();
    table.Do(arrange);
    const std::vector<v1::RunEvent> done = table.Events("quest_done", "quest");
    return done.empty() ? "" : done[0].id();
  };
  for (const char* id : {"scarecrow", "red_shoes"})
    table.Give(v1::WARE_UNIT, id);
  table.Give(v1::WARE_EQUIPMENT, "magic_bullet");
  EXPECT_EQ(done_by(table.view().deck()), "");
  table.Give(v1::WARE_UNIT, "big_bird");
  EXPECT_EQ(done_by(table.view().deck()), "collect_waw");
  EXPECT_EQ(
      table.rules.equipment(table.Events("equipment", "quest").at(0).id())
          ->rarity(),
      v1::RARITY_EPIC);
  EXPECT_EQ(done_by(DeckOf("one_sin+time_eater+magic_bullet")), "well_dressed");
  EXPECT_EQ(done_by(table.view().deck()), "");
  table.Meet(kMouse);
  EXPECT_EQ(table.Events("quest_done", "quest").size(), 2);
  EXPECT_EQ(
      table.rules.equipment(table.Events("equipment", "quest").at(0).id())
          ->rarity(),
      v1::RARITY_LEGENDARY);
}

}  // namespace
}  // namespace lanesim::run
