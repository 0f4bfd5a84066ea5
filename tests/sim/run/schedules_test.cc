// Checks the month of each way of playing against sums worked out by hand.
//
// The month has 30 days. `casual` plays at 8:00; `regular` at 8:00, 12:40 and
// 17:20; and `devoted` every 140 minutes from 8:00 to 19:40. A session has up
// to five stage battles or sweeps.

#include "sim/run/bots/schedules.h"

#include <cstdint>
#include <string>
#include <vector>

#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/catalog.h"
#include "tests/sim/run/test_run.h"

namespace lanesim::run {
namespace {

// Holds one figure for `casual`, `regular` and `devoted`.
using BySchedule = std::vector<double>;

v1::Deck FinalDeck(const std::string& line, int wins) {
  v1::Deck deck = DeckOf(line);
  deck.set_wins(wins);
  return deck;
}

class ScheduleTest : public testing::Test {
 protected:
  // The account starts with nothing, and has no stages, upgrades, ads or
  // purchases. It regains only 25 stamina a month, which pays for nothing.
  ScheduleTest() {
    catalog_.clear_stages();
    catalog_.clear_upgrades();
    catalog_.clear_account();
    Merge(R"(account {
      stamina_cap: 100000 stamina_period_seconds: 100000
      run_cost: 50 stage_cost: 50 boss_cost: 50 run_win_gold: 10
      stage_gold_step: 100 first_clear_gold_pct: 300 repeat_gold_pct: 50
      stage_gems: 10 boss_gems: 40 sweep_stars: 3 chapter_rarities: 1
    })");
  }

  void Merge(const std::string& text) {
    ASSERT_TRUE(google::protobuf::TextFormat::MergeFromString(text, &catalog_));
  }

  // A first clear pays 300, 600 and 900 gold, and a sweep 50, 100 and 150.
  void AddThreeStages() {
    Merge(R"(
      stages { id: "a" chapter: 1 monster: "strays" day: 1 par_ms: 60000 }
      stages { id: "b" chapter: 1 monster: "strays" day: 1 par_ms: 60000 }
      stages { id: "c" chapter: 1 monster: "the_apostles" day: 1 par_ms: 60000 }
    )");
  }

  void Simulate(const std::vector<v1::Deck>& final_decks, uint64_t seed = 1) {
    const auto catalog = catalog::Catalog::Create(catalog_);
    ASSERT_TRUE(catalog.ok()) << catalog.status();
    stats_ = SimulateAccounts(*Rulebook::Create(*catalog).value(), final_decks,
                              seed);
  }

  BySchedule Each(double (v1::AccountStats::*figure)() const) const {
    BySchedule figures;
    for (const v1::AccountStats& stats : stats_)
      figures.push_back((stats.*figure)());
    return figures;
  }
  BySchedule Runs() const { return Each(&v1::AccountStats::runs); }
  BySchedule Gold() const { return Each(&v1::AccountStats::gold); }
  BySchedule Gems() const { return Each(&v1::AccountStats::gems); }
  BySchedule GemsSpent() const { return Each(&v1::AccountStats::gems_spent); }
  BySchedule Cleared() const { return Each(&v1::AccountStats::stages_cleared); }

  v1::Catalog catalog_ = catalog::BuiltIn()->proto();
  std::vector<v1::AccountStats> stats_;
};

TEST_F(ScheduleTest, WithAmpleStaminaEverySessionPlaysItsRunsAndBuysNothing) {
  Merge(R"(account {
    start_stamina: 100000
    start_gems: 1000 gem_stamina: 50 gem_price: 5 gem_purchases: 3
  })");
  Simulate({FinalDeck(kMouse, 4)});
  std::vector<std::string> schedules;
  schedules.reserve(stats_.size());
  for (const v1::AccountStats& stats : stats_)
    schedules.push_back(stats.schedule() + " " +
                        std::to_string(stats.sessions_per_day()));
  EXPECT_EQ(schedules,
            (std::vector<std::string>{"casual 1", "regular 3", "devoted 6"}));
  EXPECT_EQ(Runs(), (BySchedule{1, 3, 12}));
  EXPECT_EQ(Gold(), (BySchedule{40, 120, 480}));
  EXPECT_EQ(GemsSpent(), (BySchedule{0, 0, 0}));
}

TEST_F(ScheduleTest, StaminaThatReturnsLimitsTheRuns) {
  Merge("account { stamina_period_seconds: 3600 run_cost: 5 }");
  Simulate({FinalDeck(kMouse, 0)});
  // The last session of `devoted` is in hour 29 * 24 + 19 = 715, which pays for
  // 143 runs. The others have the stamina for a run in every session.
  EXPECT_EQ(Runs(), (BySchedule{1, 3, 143.0 / 30}));
}

TEST_F(ScheduleTest, StaminaPastTheCapIsLostBetweenSessions) {
  Merge(
      "account { stamina_period_seconds: 3600 stamina_cap: 10 run_cost: 10 }");
  Simulate({FinalDeck(kMouse, 0)});
  // A run needs ten hours since the last one. Nobody has it at 8:00 on the
  // first day, though `regular` and `devoted` do later that day. From then on
  // all play at 8:00, and only `devoted` comes back late enough for another.
  EXPECT_EQ(Runs(), (BySchedule{29.0 / 30, 1, 59.0 / 30}));
}

TEST_F(ScheduleTest, AdsGiveStaminaOnceASessionUpToTheDaysLimit) {
  Merge("account { ad_stamina: 50 ads: 4 }");
  Simulate({FinalDeck(kMouse, 0)});
  EXPECT_EQ(Runs(), (BySchedule{0, 3, 4}));
}

TEST_F(ScheduleTest, OnlyTheDevotedBuyStaminaUpToTheDaysLimit) {
  Merge(R"(account {
    start_gems: 1000 gem_stamina: 50 gem_price: 5 gem_purchases: 3
  })");
  Simulate({FinalDeck(kMouse, 0)});
  EXPECT_EQ(Runs(), (BySchedule{0, 0, 3}));
  EXPECT_EQ(GemsSpent(), (BySchedule{0, 0, 15}));
}

TEST_F(ScheduleTest, PurchasesEndWithTheGemsAndCountEvenIfTooSmallForARun) {
  Merge(R"(account {
    start_gems: 64 gem_stamina: 25 gem_price: 5 gem_purchases: 3
  })");
  Simulate({FinalDeck(kMouse, 0)});
  // The gems pay for 12 purchases, and it takes two of them to start a run.
  EXPECT_EQ(Runs(), (BySchedule{0, 0, 6.0 / 30}));
  EXPECT_EQ(GemsSpent(), (BySchedule{0, 0, 2}));
}

TEST_F(ScheduleTest, ClearsEveryStageOnceAndThenSweepsTheLast) {
  Merge("account { start_stamina: 100000 }");
  AddThreeStages();
  Simulate({FinalDeck(kGiant, 0)});
  EXPECT_EQ(Cleared(), (BySchedule{3, 3, 3}));
  EXPECT_EQ(Gems(), (BySchedule{2, 2, 2}));
  // Of 150, 450 and 900 tries, three are first clears.
  EXPECT_EQ(Gold(),
            (BySchedule{(1800.0 + 147 * 150) / 30, (1800.0 + 447 * 150) / 30,
                        (1800.0 + 897 * 150) / 30}));
}

TEST_F(ScheduleTest, SweepsOnlyAStageWithEnoughStars) {
  Merge("account { start_stamina: 100000 }");
  AddThreeStages();
  catalog_.mutable_stages(2)->set_par_ms(1);
  Simulate({FinalDeck(kGiant, 0)});
  EXPECT_EQ(Gold(),
            (BySchedule{(1800.0 + 147 * 100) / 30, (1800.0 + 447 * 100) / 30,
                        (1800.0 + 897 * 100) / 30}));
}

TEST_F(ScheduleTest, ALostStageCostsStaminaAndIsTriedOnceASession) {
  Merge("account { start_stamina: 1000 }");
  AddThreeStages();
  Simulate({FinalDeck(kMouse, 0)});
  // A session costs 100 stamina, or 150 with two runs. After six sessions of
  // `devoted`, the last 100 go to two more runs.
  EXPECT_EQ(Runs(), (BySchedule{10.0 / 30, 10.0 / 30, 14.0 / 30}));
  EXPECT_EQ(Cleared(), (BySchedule{0, 0, 0}));
  EXPECT_EQ(Gold(), (BySchedule{0, 0, 0}));
}

TEST_F(ScheduleTest, StagesWaitForTheDeckOfAFirstRun) {
  Merge("account { start_stamina: 500 run_cost: 1000 }");
  AddThreeStages();
  Simulate({FinalDeck(kGiant, 0)});
  EXPECT_EQ(Cleared(), (BySchedule{0, 0, 0}));
}

TEST_F(ScheduleTest, StagesUseTheDeckWithTheMostWinsAndNotTheLatest) {
  // Stamina returns too fast to matter. Once an account has drawn the giant, it
  // clears five stages a session. With the latest deck, `casual` would do so in
  // only about half of its 30 sessions.
  Merge("account { stamina_period_seconds: 1 }");
  for (int number = 100; number < 200; ++number)
    Merge("stages { id: 's" + std::to_string(number) +
          "' chapter: 1 monster: 'strays' day: 1 par_ms: 60000 }");
  Simulate({FinalDeck(kMouse, 0), FinalDeck(kGiant, 1)});
  EXPECT_EQ(Cleared(), (BySchedule{100, 100, 100}));
}

TEST_F(ScheduleTest, AnUpgradeRaisesLaterEarningsAndItsPriceIsNotDeducted) {
  Merge(R"(
    account { start_stamina: 100000 }
    upgrades {
      id: "greed" benefit: BENEFIT_GOLD_PCT amount: 100 max_level: 1 price: 80
    })");
  Simulate({FinalDeck(kMouse, 4)});
  // Two runs at 40 gold pay for it, and the rest of the month's earn 80.
  EXPECT_EQ(Gold(), (BySchedule{(80.0 + 28 * 80) / 30, (80.0 + 88 * 80) / 30,
                                (80.0 + 358 * 80) / 30}));
}

TEST_F(ScheduleTest, TheSeedDecidesWhichRunsAreDrawn) {
  Merge("account { start_stamina: 100000 }");
  const std::vector final_decks = {FinalDeck(kMouse, 0), FinalDeck(kMouse, 10)};
  Simulate(final_decks, /*seed=*/1);
  const BySchedule first = Gold();
  // A run pays 0 or 100. The mean of 1,440 has a standard error of 1.32.
  EXPECT_NEAR(first.at(2) / 12, 50, 4 * 1.32);
  Simulate(final_decks, /*seed=*/2);
  EXPECT_NE(Gold(), first);
  Simulate(final_decks, /*seed=*/1);
  EXPECT_EQ(Gold(), first);
}

TEST_F(ScheduleTest, ACatalogWithoutAnAccountHasNoSchedules) {
  catalog_.clear_account();
  Simulate({FinalDeck(kMouse, 0)});
  EXPECT_TRUE(stats_.empty());
}

}  // namespace
}  // namespace lanesim::run
