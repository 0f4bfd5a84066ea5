// Tests a day's hours, events and battles against the design's numbers.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/placements.h"
#include "sim/run/ghost_chooser.h"
#include "sim/run/holdings.h"
#include "tests/sim/run/test_run.h"

namespace lanesim::run {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

constexpr int kDraws = 6000;

// Returns a run whose hour 1 waits in that phase.
TestRun TableIn(v1::Phase phase, const std::string& line = "one_sin",
                uint64_t seed = 0) {
  while (TestRun(seed, 1, 1, line).view().phase() != phase) ++seed;
  return {seed, 1, 1, line};
}

TEST(Day, HasFourEventsWithPveAtTwoAndPvpAtFive) {
  const std::set<std::string> events = {"shop",  "gold",        "unit",
                                        "quest", "free_option", "other"};
  std::array<std::set<std::string>, 6> seen;
  for (int seed = 0; seed < 600; ++seed)
    seen[seed % 6].insert(TestRun(seed, 3, seed % 6).events[0].source());
  EXPECT_THAT(seen, ElementsAre(events, events, std::set<std::string>{"pve"},
                                events, events, std::set<std::string>{"pvp"}));
}

TEST(Day, StartsWithThreeCommonUnitsGoldAndLives) {
  google::protobuf::RepeatedPtrField<v1::RunEvent> events;
  EventCollector collector(events);
  EXPECT_EQ(Start(BuiltInRules(), 1, {}, {&collector}).view().lives(), 5);
  EXPECT_EQ(events[0].amount(), 1000);
  for (int i = 1; i <= 3; ++i)
    EXPECT_LE(BuiltInRules().unit(events[i].id())->grade(), v1::GRADE_HE);
  EXPECT_EQ(events[4].kind(), "hour");
}

TEST(Events, PayThreePursesAndDrawUnitsAt70And25And5) {
  std::set<int> purses;
  std::map<v1::Grade, int> grades;
  int units = 0;
  for (int seed = 0; seed < 3 * kDraws; ++seed) {
    const TestRun run(seed, 1, 1);
    for (const v1::RunEvent& gold : run.Events("gold", "event"))
      purses.insert(gold.amount());
    for (const v1::RunEvent& unit : run.Events("unit", "event")) {
      ++grades[std::max(BuiltInRules().unit(unit.id())->grade(), v1::GRADE_HE)];
      ++units;
    }
  }
  EXPECT_EQ(*purses.begin(), 100);
  EXPECT_EQ(*std::prev(purses.upper_bound(299)), 200);
  EXPECT_EQ(*purses.upper_bound(200), 300);
  EXPECT_EQ(*std::prev(purses.upper_bound(599)), 500);
  EXPECT_NEAR(*purses.upper_bound(500), 603, 3);
  EXPECT_NEAR(*purses.rbegin(), 995, 5);
  EXPECT_PRED3(IsAbout, grades[v1::GRADE_HE], units, 70);
  EXPECT_PRED3(IsAbout, grades[v1::GRADE_WAW], units, 25);
  EXPECT_PRED3(IsAbout, grades[v1::GRADE_ALEPH], units, 5);
}

TEST(Shop, OffersSixDifferentThingsAtFiveTimesWhatTheySellFor) {
  std::set<v1::Ware> wares;
  for (uint64_t seed = 0; seed < 300; seed += 3) {
    TestRun run = TableIn(
        v1::PHASE_SHOP,
        "boss, boss, boss @trinity @trinity @trinity @trinity @trinity", seed);
    std::set<std::string> different;
    for (const v1::Offer& offer : run.view().offers())
      different.insert(absl::StrCat(offer.ware(), offer.id()));
    EXPECT_EQ(different.size(), 6);
    const v1::Offer offer = run.view().offers(0);
    wares.insert(offer.ware());
    run.view().set_gold(offer.price());
    run.Do(Choice(v1::MOVE_BUY));
    EXPECT_EQ(run.view().gold(), 0);
    EXPECT_EQ(run.view().offers_size(), 5);
    run.Do(offer.ware() == v1::WARE_UNIT
               ? Choice(v1::MOVE_SELL_UNIT)
               : Choice(offer.ware() == v1::WARE_ARTIFACT
                            ? v1::MOVE_SELL_ARTIFACT
                            : v1::MOVE_SELL_EQUIPMENT,
                        0, offer.id()));
    EXPECT_EQ(5 * run.view().gold(), offer.price());
  }
  EXPECT_EQ(wares.size(), 3);
}

TEST(Shop, RefreshesFor20GemsOnceTheFreeOnesAreUsedAndGivesItsDiscount) {
  TestRun run = TableIn(v1::PHASE_SHOP);
  run.view().mutable_terms()->set_gems(39);
  run.view().mutable_terms()->set_free_refreshes(1);
  run.view().mutable_terms()->set_shop_discount_pct(20);
  std::vector<int> gems;
  for (int i = 0; i < 3; ++i) {
    run.Do(Choice(v1::MOVE_REFRESH));
    gems.push_back(run.view().terms().gems());
  }
  EXPECT_THAT(gems, ElementsAre(39, 39, 19));
  EXPECT_EQ(
      CheckChoice(run.rules, run.view(), Choice(v1::MOVE_REFRESH)).message(),
      "choice.move: a refresh costs 20 gems, and the run has 19");
  const v1::Offer& offer = run.view().offers(0);
  EXPECT_EQ(offer.price(),
            4 * run.rules.SellingPrice(offer.ware(), offer.id()));
}

TEST(Equipment, OfUnstatedRarityIs50And30And15And5) {
  random::Random random(1);
  std::array<int, v1::Rarity_ARRAYSIZE> rarities = {};
  for (int i = 0; i < kDraws; ++i)
    ++rarities[BuiltInRules()
                   .equipment(BuiltInRules().Draw(v1::WARE_EQUIPMENT, random))
                   ->rarity()];
  for (int rarity = 1; const int pct : {50, 30, 15, 5})
    EXPECT_PRED3(IsAbout, rarities[rarity++], kDraws, pct);
}

TEST(FreeOption, IsMaxHpRegenerationOrExperience) {
  const auto after = [](v1::Move move) {
    TestRun run = TableIn(v1::PHASE_FREE_OPTION);
    run.Do(Choice(move));
    return run.view();
  };
  EXPECT_EQ(after(v1::MOVE_TAKE_HP).deck().front(0).bonus_hp(),
            BuiltInRules().economy().event().free_hp());
  EXPECT_THAT(after(v1::MOVE_TAKE_REGENERATION).deck().artifacts(),
              ElementsAre("regeneration"));
  EXPECT_EQ(after(v1::MOVE_TAKE_EXPERIENCE).experience() -
                after(v1::MOVE_TAKE_HP).experience(),
            BuiltInRules().economy().event().free_experience());
}

TEST(Other, UpgradesOnePieceByARarityOrRests) {
  TestRun run = TableIn(v1::PHASE_OTHER,
                        "one_sin+dagger_common+plate_armor_rare+time_eater");
  EXPECT_FALSE(CheckChoice(run.rules, run.view(),
                           Choice(v1::MOVE_UPGRADE, 0, "time_eater"))
                   .ok());
  const auto after = [&](const v1::RunChoice& choice) {
    TestRun copy = run;
    copy.Do(choice);
    return copy;
  };
  EXPECT_EQ(after(Choice(v1::MOVE_UPGRADE, 0, "dagger_common"))
                .view()
                .deck()
                .front(0)
                .weapon(),
            "dagger_rare");
  const std::string armor =
      after(Choice(v1::MOVE_UPGRADE, 0, "plate_armor_rare"))
          .view()
          .deck()
          .front(0)
          .armor();
  EXPECT_EQ(run.rules.equipment(armor)->rarity(), v1::RARITY_EPIC);
  EXPECT_EQ(after(Choice(v1::MOVE_REST_FOR_LIFE)).view().lives(), 4);

  TestRun rested = after(Choice(v1::MOVE_REST_FOR_BATTLE));
  rested.Do(Choice(v1::MOVE_FIGHT_MONSTER));
  EXPECT_EQ(rested.events[0].battle().deck_a().front(0).bonus_attack(), 15);
  EXPECT_FALSE(rested.view().rested());
  EXPECT_EQ(rested.view().deck().front(0).bonus_attack(), 0);
}

TEST(Pve, OffersBronzeSilverAndOneHigherWithABossEveryTenthDay) {
  std::set<v1::MonsterTier> thirds;
  for (int seed = 0; seed < 300; ++seed) {
    const int day = 1 + seed % 30;
    TestRun run(seed, day, 2);
    ASSERT_EQ(run.view().monsters_size(), 3);
    EXPECT_EQ(run.view().monsters(0).tier(), v1::MONSTER_TIER_BRONZE);
    EXPECT_EQ(run.view().monsters(1).tier(), v1::MONSTER_TIER_SILVER);
    thirds.insert(run.view().monsters(2).tier());
    EXPECT_EQ(run.view().monsters(2).boss(), day % 10 == 0);
  }
  EXPECT_THAT(thirds, UnorderedElementsAre(v1::MONSTER_TIER_GOLD,
                                           v1::MONSTER_TIER_DIAMOND,
                                           v1::MONSTER_TIER_LEGENDARY));
  const v1::Monster& patrol = *BuiltInRules().monster("patrol");
  EXPECT_GT(BuiltInRules().MonsterDeck(patrol, 9).front(0).bonus_hp(),
            BuiltInRules().MonsterDeck(patrol, 8).front(0).bonus_hp());
}

// Adds up what one kind of battle paid, over many seeds.
struct Takings {
  void Add(const TestRun& run, const char* source, v1::Ware ware) {
    gold.insert(run.Events("gold", source).at(0).amount());
    experience = run.Events("experience", source).at(0).amount();
    for (const v1::RunEvent& drop : run.Events(
             ware == v1::WARE_ARTIFACT ? "artifact" : "equipment", source))
      ++drops[run.rules.RarityOf(ware, drop.id())];
  }
  std::pair<int, int> range() const { return {*gold.begin(), *gold.rbegin()}; }

  std::set<int> gold;
  int experience = 0;
  std::array<int, v1::Rarity_ARRAYSIZE> drops = {};
};

TEST(Pve, PaysGoldAndHalfTheTimeEquipmentAndMoreForAHigherTier) {
  std::array<Takings, 2> tiers;
  for (int seed = 0; seed < 2 * kDraws; ++seed) {
    TestRun run(seed, 1, 2, kGiant);
    run.Do(Choice(v1::MOVE_FIGHT_MONSTER, seed % 2));
    tiers[seed % 2].Add(run, "pve", v1::WARE_EQUIPMENT);
  }
  EXPECT_EQ(tiers[0].range(), std::pair(100, 300));
  EXPECT_PRED3(
      IsAbout,
      tiers[0].drops[v1::RARITY_COMMON] + tiers[0].drops[v1::RARITY_RARE],
      kDraws, 50);
  EXPECT_EQ(
      tiers[0].drops[v1::RARITY_EPIC] + tiers[0].drops[v1::RARITY_LEGENDARY],
      0);
  EXPECT_GT(tiers[1].range().first, 100);
  EXPECT_GT(tiers[1].experience, tiers[0].experience);
}

TEST(Pvp, PaysAWinAndALossAndCostsALife) {
  Takings won;
  Takings lost;
  for (int seed = 0; seed < kDraws; ++seed) {
    TestRun winner(seed, 1, 5);
    TestRun loser = winner;
    winner.Meet(kMouse);
    won.Add(winner, "pvp", v1::WARE_ARTIFACT);
    loser.Meet(kGiant);
    lost.Add(loser, "pvp", v1::WARE_ARTIFACT);
    ASSERT_EQ(std::tuple(winner.view().lives(), winner.view().wins(),
                         loser.view().lives(), loser.view().wins()),
              std::tuple(3, 1, 2, 0));
  }
  EXPECT_EQ(won.range(), std::pair(500, 1000));
  EXPECT_PRED3(IsAbout, won.drops[v1::RARITY_RARE], kDraws, 50);
  EXPECT_PRED3(IsAbout, won.drops[v1::RARITY_EPIC], kDraws, 10);
  EXPECT_EQ(lost.range(), std::pair(100, 200));
  EXPECT_PRED3(IsAbout, lost.drops[v1::RARITY_COMMON], kDraws, 30);
  EXPECT_GT(won.experience, 2 * lost.experience);
}

TEST(Pvp, ADrawCostsNoLifeAndPaysAsALoss) {
  TestRun run(1, 1, 5);
  run.Meet("wall(hp=9000000 attack=0 interval=1000)");
  EXPECT_EQ(run.view().lives(), 3);
  EXPECT_LE(run.Events("gold", "pvp").at(0).amount(), 200);
}

TEST(Pvp, MeetsAGhostOfTheSameDayAndAboutAsManyWinsOrElseAStandIn) {
  std::array<v1::Deck, 4> decks;
  for (size_t i = 0; i < decks.size(); ++i)
    (decks[i] = DeckOf("boss")).set_name(absl::StrCat(i));
  const std::array<Ghost, 4> ghosts = {{{decks.data(), 8, 0},
                                        {&decks[1], 9, 7},
                                        {&decks[2], 9, 0},
                                        {&decks[3], 9, 2}}};
  const auto met = [&](size_t offered) {
    std::set<std::string> names;
    for (int seed = 0; seed < 40; ++seed) {
      TestRun run(seed, 9, 5);
      run.Do(Choice(v1::MOVE_FIGHT_GHOST), std::span(ghosts).first(offered));
      const v1::RunBattle& battle = run.events[0].battle();
      names.insert(battle.stand_in() ? "none" : battle.deck_b().name());
    }
    return names;
  };
  EXPECT_THAT(met(4), ElementsAre("2", "3"));
  EXPECT_THAT(met(2), ElementsAre("1"));
  EXPECT_THAT(met(1), ElementsAre("none"));
}

TEST(Pvp, TheChooserNamesTheGhostThatWouldBeMetAmongAllTheLegalOnes) {
  random::Random random(1);
  for (int seed = 0; seed < 60; ++seed) {
    TestRun run(seed, 9, 5);
    run.view().set_wins(random.Between(0, 8));
    google::protobuf::RepeatedPtrField<v1::Deck> decks;
    GhostChooser chooser(run.rules, run.state);
    for (int i = 0; i < seed % 12; ++i) {
      v1::Deck& deck = *decks.Add() = DeckOf("boss");
      deck.set_name(absl::StrCat(i));
      deck.set_day(random.Between(8, 9));
      deck.set_wins(random.Between(0, 8));
      if (random.OneIn(4)) deck.add_artifacts("gone");
      chooser.Add(deck);
    }
    const v1::GhostChoice choice = std::move(chooser).Choose();
    run.Do(Choice(v1::MOVE_FIGHT_GHOST), LegalGhosts(run.rules, decks));
    EXPECT_EQ(run.events[0].battle().deck_b().name(),
              choice.has_chosen() ? absl::StrCat(choice.chosen()) : "stand-in");
  }
}

TEST(Run, EndsAtNoLivesOrAfterDay30AndLosesItsPerks) {
  TestRun lost(1, 4, 5, "one_sin @+whetstone");
  EXPECT_EQ(lost.state.view().terrain(), "");
  lost.view().set_lives(1);
  lost.Meet(kGiant);
  EXPECT_EQ(lost.Events("end", "lost").size(), 1);
  EXPECT_EQ(lost.view().deck().perks_size(), 0);
  EXPECT_TRUE(ListChoices(lost.rules, lost.view()).empty());
  for (const int day : {29, 30}) {
    TestRun run(1, day, 5);
    run.Meet(kMouse);
    EXPECT_EQ(run.view().phase() == v1::PHASE_OVER, day == 30);
  }
  EXPECT_EQ(TestRun(1, 4, 0).view().terrain(), "fortified_front");
}

int Legendaries(const TestRun& run, const std::string& source) {
  int count = 0;
  for (const auto& [kind, ware] : {std::pair("equipment", v1::WARE_EQUIPMENT),
                                   {"artifact", v1::WARE_ARTIFACT}}) {
    for (const v1::RunEvent& event : run.Events(kind, source))
      count +=
          run.rules.RarityOf(ware, event.id()) == v1::RARITY_LEGENDARY ? 1 : 0;
  }
  return count;
}

TEST(Legendaries, ComeOnDays10And20And30WithStreaksOf5And10AndFromBosses) {
  for (int day = 1; day <= 30; ++day) {
    EXPECT_EQ(Legendaries(TestRun(day, day, 0), "day"), day % 10 == 0 ? 1 : 0)
        << day;
    TestRun hunt(day, day, 2, kGiant);
    hunt.Do(Choice(v1::MOVE_FIGHT_MONSTER, 2));
    EXPECT_EQ(Legendaries(hunt, "boss"), day % 10 == 0 ? 1 : 0) << day;
    EXPECT_EQ(hunt.view().bosses_beaten(), day % 10 == 0 ? 1 : 0);
    TestRun duel(day, day, 5);
    duel.view().set_streak(day - 1);
    duel.Meet(kMouse);
    EXPECT_EQ(Legendaries(duel, "streak"), day == 5 || day == 10 ? 1 : 0)
        << day;
  }
}

}  // namespace
}  // namespace lanesim::run
