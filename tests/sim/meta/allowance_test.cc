// Tests what a run is taken to be able to hold on a given day.

#include "sim/meta/exploits/allowance.h"

#include <gtest/gtest.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "sim/base/random/random.h"
#include "sim/batch/executor.h"
#include "sim/catalog/load.h"
#include "sim/decks/notation_parser.h"
#include "sim/decks/notation_writer.h"
#include "sim/meta/exploits/deck_maker.h"
#include "sim/meta/exploits/opponents.h"
#include "sim/meta/exploits/pieces.h"
#include "sim/run/rulebook.h"

namespace lanesim::meta::exploits {
namespace {

std::shared_ptr<const run::Rulebook> RulebookWith(
    const std::vector<std::string>& settings = {}) {
  return run::Rulebook::Create(catalog::Load("", settings).value()).value();
}

// Plays runs, and returns the share of their ghosts that good luck covers.
double ExpectGhostsPossible(const std::shared_ptr<const run::Rulebook>& rules,
                            int runs) {
  const std::vector<v1::Deck> ghosts =
      BotsGhosts(rules, runs, /*seed=*/5, *batch::MakeThreadExecutor(2))
          .value();
  std::map<int, Allowance> perfect;
  std::map<int, Allowance> absurd;
  std::map<int, Allowance> good;
  for (int day = 1; day <= rules->economy().days(); ++day) {
    perfect.try_emplace(day, *rules, day, Luck::kPerfect);
    absurd.try_emplace(day, *rules, day, Luck::kAbsurd);
    good.try_emplace(day, *rules, day, Luck::kGood);
  }
  double covered = 0;
  for (const v1::Deck& ghost : ghosts) {
    EXPECT_EQ(perfect.at(ghost.day()).Check(ghost), absl::OkStatus())
        << "day " << ghost.day() << ": " << decks::DeckLine(ghost);
    EXPECT_EQ(absurd.at(ghost.day()).Check(ghost), absl::OkStatus())
        << "day " << ghost.day() << ": " << decks::DeckLine(ghost);
    if (good.at(ghost.day()).Check(ghost).ok()) ++covered;
  }
  return covered / static_cast<double>(ghosts.size());
}

TEST(AllowanceTest, NoGhostIsImpossibleAndGoodLuckCoversNearlyAll) {
  EXPECT_GT(ExpectGhostsPossible(RulebookWith(), 300), 0.99);
}

TEST(AllowanceTest, FollowsAnEditedEconomy) {
  EXPECT_GT(ExpectGhostsPossible(
                RulebookWith({"economy.days=12", "economy.start_gold=20000",
                              "economy.shop.price_multiple=1",
                              "economy.growth.level_cost=20",
                              "economy.growth.merge_copies=2",
                              "economy.monster.boss_every_days=3"}),
                60),
            0.9);
}

TEST(AllowanceTest, NamesWhyADeckIsImpossible) {
  struct Case {
    int day;
    const char* line;
    const char* cause;
  };
  const auto rules = RulebookWith();
  for (const auto& [day, line, cause] : std::vector<Case>{
           {31, "one_sin", "a run ends after day 30"},
           {30, "boss", "players cannot obtain boss"},
           {30, "x(hp=1 attack=1 interval=900)", "no custom units"},
           {30, "one_sin, one_sin, one_sin", "3 merge at once"},
           {1,
            "one_sin, one_sin, red_shoes, red_shoes, scarecrow, scarecrow, "
            "big_bird, big_bird",
            "it has 8 units"},
           {1, "whitenight*3", "its units and their stars sell for 2,250"},
           {2,
            "one_sin @time_lord @time_lord @time_lord @time_lord @time_lord "
            "@time_lord",
            "its legendaries sell for 7,200"},
           {3, "one_sin+attack=600", "its bonuses take 100 stat points"},
           {2, "one_sin @+whetstone*5 @+padding*5", "take 10 skill points"},
           {9, "one_sin @+stolen_hour", "tier 4, which no run is offered"},
           {30, "one_sin @+citadel @+aegis @+padding", "main tag"},
       }) {
    const v1::Deck deck = decks::ParseDeckLine(line, rules->catalog()).value();
    const std::string why = WhyImpossible(*rules, day, deck).value_or("");
    EXPECT_TRUE(why.find(cause) != std::string::npos) << line << ": " << why;
  }
  const auto possible = decks::ParseDeckLine(
      "one_sin*3, one_sin*3, one_sin*3 @+stolen_hour @+citadel @+padding "
      "@+thick_hide",
      rules->catalog());
  EXPECT_EQ(WhyImpossible(*rules, 10, possible.value()), std::nullopt);
}

TEST(AllowanceTest, GoodLuckLimitsLegendariesAndCopies) {
  const auto rules = RulebookWith();
  const auto why = [&](int day, const char* line) {
    const v1::Deck deck = decks::ParseDeckLine(line, rules->catalog()).value();
    return WhyImpossible(*rules, day, deck, Luck::kGood).value_or("");
  };
  EXPECT_EQ(why(1, "one_sin+magic_bullet"), "");
  EXPECT_NE(why(1, "one_sin+magic_bullet+time_eater"), "");
  EXPECT_EQ(why(30, "apocalypse_bird*3"), "");
  EXPECT_TRUE(why(30, "apocalypse_bird*3, apocalypse_bird*2, apocalypse_bird*2")
                  .starts_with("it takes 12 copies of apocalypse_bird"));
}

TEST(AllowanceTest, EveryDeckThatTheSearchCanMakeIsALegalState) {
  const auto rules = RulebookWith();
  random::Random random(1);
  for (const int day : {1, 4, 10, 30}) {
    const Allowance allowance(*rules, day, Luck::kGood);
    const Allowance perfect(*rules, day, Luck::kPerfect);
    const DeckMaker maker(*rules, allowance);
    const engine::Deck donor = maker.Draw(12, random).value_or(engine::Deck());
    ASSERT_GT(donor.placement_count, 0);
    engine::Deck deck = donor;
    for (int step = 0; step < 1000; ++step) {
      deck = maker.Mutate(deck, donor, random).value_or(deck);
      const v1::Deck message = MessageOf(*rules, deck);
      ASSERT_EQ(allowance.Check(message), absl::OkStatus());
      ASSERT_EQ(perfect.Check(message), absl::OkStatus());
    }
  }
}

}  // namespace
}  // namespace lanesim::meta::exploits
