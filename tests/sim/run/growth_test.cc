// Tests merges, levels, perks and quests against the design's numbers.

#include "sim/run/growth.h"

#include <array>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/decks/notation_writer.h"
#include "sim/run/holdings.h"
#include "tests/sim/run/test_run.h"

namespace lanesim::run {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsSupersetOf;

std::string LineOf(TestRun& run) { return decks::DeckLine(run.view().deck()); }

TEST(Merge, TakesThreeCopiesAndBagsWhatNoLongerFits) {
  TestRun run(1, 1, 5,
              "one_sin+dagger_rare+hp=10, one_sin+rifle_rare+thorn_mail+hp=5");
  run.Give(v1::WARE_UNIT, "one_sin");
  EXPECT_EQ(LineOf(run), "one_sin*2+dagger_rare+thorn_mail+hp=15 / - / -");
  EXPECT_THAT(run.view().spare_equipment(), ElementsAre("rifle_rare"));
  for (int copy = 4; copy <= 9; ++copy) {
    EXPECT_EQ(run.view().deck().front(0).stars(), 2);
    run.Give(v1::WARE_UNIT, "one_sin");
  }
  EXPECT_EQ(LineOf(run), "one_sin*3+dagger_rare+thorn_mail+hp=15 / - / -");
  EXPECT_EQ(run.view().bench_size(), 0);
}

TEST(Fusion, MakesApocalypseBirdOfTheThreeBirds) {
  TestRun run(1, 1, 5,
              "big_bird*2+thorn_mail / boss / judgement_bird*2+dagger_rare");
  EXPECT_FALSE(CheckChoice(run.rules, run.view(), Choice(v1::MOVE_FUSE)).ok());
  run.Give(v1::WARE_UNIT, "punishing_bird");
  run.Do(Choice(v1::MOVE_FUSE));
  EXPECT_EQ(LineOf(run), "apocalypse_bird+dagger_rare+thorn_mail / boss / -");
  EXPECT_EQ(run.view().bench_size(), 0);
}

TEST(Level, GivesStatPointsGoldAndAPickOfOnePerkOutOfThree) {
  const v1::GrowthRules& growth = BuiltInRules().economy().growth();
  TestRun run(1, 1, 5);
  run.view().set_experience(growth.level_cost() - 1);
  run.Meet(kGiant);
  EXPECT_EQ(run.view().level(), 2);
  EXPECT_EQ(run.Events("gold", "level").at(0).amount(), growth.level_gold());
  EXPECT_EQ(run.Events("experience", "time").empty(), false);
  const std::vector<v1::RunChoice> choices = ListChoices(run.rules, run.view());
  ASSERT_EQ(choices.size(), 3);
  run.Do(choices[1]);
  EXPECT_EQ(run.view().deck().perks(0).perk(), choices[1].id());
  run.Do(Choice(v1::MOVE_RAISE_HP));
  v1::RunChoice rest = Choice(v1::MOVE_RAISE_ATTACK);
  rest.set_points(growth.level_stat_points() - 1);
  run.Do(rest);
  EXPECT_EQ(run.view().stat_points(), 0);
  EXPECT_EQ(run.view().deck().front(0).bonus_hp(), growth.point_hp());
  EXPECT_EQ(run.view().deck().front(0).bonus_attack(),
            rest.points() * growth.point_attack());
}

TEST(Level, OpensFrom3To12PlacesAndFrom5To7Slots) {
  for (const auto& [level, places, slots] :
       {std::tuple(1, 3, 5), {30, 12, 7}}) {
    TestRun run(1, 1, 5, "boss");
    run.view().set_level(level);
    for (const v1::Unit& unit : run.rules.content().units()) {
      run.Give(v1::WARE_UNIT, unit.id());
      run.Give(v1::WARE_ARTIFACT, "trinity");
    }
    EXPECT_EQ(OwnedUnits(run.view()).size() - run.view().bench_size(), places);
    EXPECT_EQ(run.view().deck().artifacts_size(), slots);
  }
}

TEST(Experience, ComesFromTimeEventsBattlesAndQuests) {
  std::set<std::string> sources;
  for (int seed = 0; seed < 60; ++seed) {
    TestRun run(seed, 1, seed % 6, kGiant);
    run.view().add_quests()->set_quest("duelist");
    run.view().mutable_quests()->rbegin()->set_progress(2);
    run.Do(ListChoices(run.rules, run.view()).front());
    for (const v1::RunEvent& event : run.events) {
      if (event.kind() == "experience") sources.insert(event.source());
    }
  }
  EXPECT_THAT(sources, IsSupersetOf({"time", "event", "pve", "pvp", "quest"}));
}

// Returns the ids of the tier's perks that are on offer.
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
  TestRun run(1, 11, 5, "one_sin+time_eater");
  for (const char* id : {"collect_waw", "well_dressed", "survivor", "champion"})
    run.view().add_quests()->set_quest(id);
  run.view().mutable_quests(3)->set_progress(7);
  const auto done_by = [&](const v1::Deck& deck) {
    v1::RunChoice arrange = Choice(v1::MOVE_ARRANGE);
    *arrange.mutable_deck() = deck;
    run.view().clear_draft();
    run.Do(arrange);
    const std::vector<v1::RunEvent> done = run.Events("quest_done", "quest");
    return done.empty() ? "" : done[0].id();
  };
  for (const char* id : {"scarecrow", "red_shoes"}) run.Give(v1::WARE_UNIT, id);
  run.Give(v1::WARE_EQUIPMENT, "magic_bullet");
  EXPECT_EQ(done_by(run.view().deck()), "");
  run.Give(v1::WARE_UNIT, "big_bird");
  EXPECT_EQ(done_by(run.view().deck()), "collect_waw");
  EXPECT_EQ(run.rules.equipment(run.Events("equipment", "quest").at(0).id())
                ->rarity(),
            v1::RARITY_EPIC);
  EXPECT_EQ(done_by(DeckOf("one_sin+time_eater+magic_bullet")), "well_dressed");
  EXPECT_EQ(done_by(run.view().deck()), "");
  run.Meet(kMouse);
  EXPECT_EQ(run.Events("quest_done", "quest").size(), 2);
  EXPECT_EQ(run.rules.equipment(run.Events("equipment", "quest").at(0).id())
                ->rarity(),
            v1::RARITY_LEGENDARY);
}

}  // namespace
}  // namespace lanesim::run
