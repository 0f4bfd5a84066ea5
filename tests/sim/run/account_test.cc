#include "sim/run/account.h"

#include <cstdint>
#include <set>
#include <string>
#include <tuple>

#include "gtest/gtest.h"
#include "tests/sim/run/test_run.h"

namespace lanesim::run {
namespace {

constexpr int64_t kPeriod = 600;
constexpr int32_t kSeoul = 9 * 3600;
// This is 23:00 in Seoul.
constexpr int64_t kEvening = int64_t{20'000} * 86'400 + 14 * 3600;

Moment After(int64_t seconds, int32_t offset = kSeoul) {
  return {kEvening + seconds, offset};
}

class AccountTest : public testing::Test {
 protected:
  void SetStamina(int64_t stamina) { account_.stamina = stamina; }
  // Advances the account to that time, and returns its stamina.
  int64_t StaminaAfter(int64_t seconds) {
    return (account_ = AccountAt(rules(), After(seconds), account_)).stamina;
  }
  StageResult Play(const std::string& stage, const std::string& line,
                   uint64_t seed = 0) {
    account_.stamina = 100;
    return Challenge(rules(), stage, DeckOf(line), seed, After(0), account_)
        .value();
  }
  static const Rulebook& rules() { return BuiltInRules(); }

  Account account_ = NewAccount(rules(), After(0));
};

TEST_F(AccountTest, StartsWith1000Gold300GemsAnd30Stamina) {
  EXPECT_EQ(std::tuple(account_.gold, account_.gems, account_.stamina),
            std::tuple(1000, 300, 30));
}

TEST_F(AccountTest, RegainsStaminaOfflineAndKeepsThePartOfAPeriod) {
  SetStamina(0);
  EXPECT_EQ(StaminaAfter(kPeriod - 1), 0);
  EXPECT_EQ(StaminaAfter(3 * kPeriod + 500), 3);
  EXPECT_EQ(StaminaAfter(4 * kPeriod), 4);
  EXPECT_EQ(StaminaAfter(1'000'000 * kPeriod + 599), 30);
  // Nothing accrued at the cap.
  SetStamina(29);
  EXPECT_EQ(StaminaAfter(1'000'001 * kPeriod + 598), 29);
  EXPECT_EQ(StaminaAfter(1'000'001 * kPeriod + 599), 30);
}

TEST_F(AccountTest, AClockSetBackGainsNothingAndLosesNothing) {
  SetStamina(0);
  EXPECT_EQ(StaminaAfter(5 * kPeriod + 100), 5);
  const Account before = account_;
  EXPECT_EQ(StaminaAfter(-1'000'000), 5);
  EXPECT_EQ(StaminaAfter(5 * kPeriod), 5);
  EXPECT_TRUE(account_ == before);
  EXPECT_EQ(StaminaAfter(6 * kPeriod), 6);
}

TEST_F(AccountTest, PurchasesPassTheCapAndAreLimitedUntilLocalMidnight) {
  for (int i = 0; i < 3; ++i) {
    ASSERT_TRUE(BuyStamina(rules(), After(0), account_).ok());
    ASSERT_TRUE(WatchAd(rules(), After(0), account_).ok());
  }
  EXPECT_EQ(std::tuple(account_.stamina, account_.gems), std::tuple(150, 150));
  const Account before = account_;
  EXPECT_EQ(BuyStamina(rules(), After(3599), account_).message(),
            "a day allows 3 purchases of stamina");
  EXPECT_EQ(WatchAd(rules(), After(3600, 0), account_).message(),
            "a day allows 3 ads");
  EXPECT_TRUE(account_ == before);
  for (int i = 0; i < 3; ++i)
    EXPECT_TRUE(WatchAd(rules(), After(3600), account_).ok());
  // Going back over midnight, by the clock or by the zone, opens no new day.
  for (const Moment moment : {After(0), After(3601, 0), After(3602)})
    EXPECT_FALSE(WatchAd(rules(), moment, account_).ok());
  account_.gems = 49;
  EXPECT_EQ(BuyStamina(rules(), After(3602), account_).message(),
            "it takes 50 gems, and the account has 49");
}

TEST_F(AccountTest, StaminaCostsAtLeastOneAndMoreForABoss) {
  for (const char* stage : {"stage_1_1", "stage_1_2", "stage_1_3", "stage_1_4"})
    Play(stage, kGiant);
  EXPECT_EQ(account_.stamina, 95);
  EXPECT_EQ(Play("stage_1_5", kGiant).gems, 50);
  EXPECT_EQ(account_.stamina, 90);
  account_.upgrades["light_pack"] = 20;
  ASSERT_TRUE(PayForRun(rules(), 0, After(0), account_).ok());
  EXPECT_EQ(account_.stamina, 89);
}

TEST_F(AccountTest, GemsThatGoWithARunCannotBeSpentAgain) {
  EXPECT_EQ(PayForRun(rules(), 280, After(0), account_)->gems(), 280);
  EXPECT_FALSE(BuyStamina(rules(), After(0), account_).ok());
  EXPECT_EQ(PayForRun(rules(), 280, After(0), account_)->gems(), 20);
  SettleRun(rules(), /*wins=*/2, /*gems_left=*/100, account_);
  EXPECT_EQ(std::tuple(account_.gems, account_.gold), std::tuple(100, 1080));
}

TEST_F(AccountTest, RatesAWinNoDeathAndParAndKeepsTheBest) {
  const std::string slow = "one_sin+hp=9000000+attack=300";
  const std::string frail = "mouse(hp=1 attack=0 interval=9000)";
  EXPECT_EQ(Play("stage_1_1", kMouse).stars, 0);
  EXPECT_FALSE(
      Challenge(rules(), "stage_1_2", DeckOf(kGiant), 0, After(0), account_)
          .ok());
  EXPECT_EQ(Play("stage_1_1", frail + ", " + slow).stars, 1);
  EXPECT_EQ(Play("stage_1_1", slow).stars, 2);
  EXPECT_EQ(
      Sweep(rules(), "stage_1_1", 0, After(0), account_).status().message(),
      "a sweep takes 3 stars, and it has 2");
  EXPECT_EQ(Play("stage_1_1", kGiant).stars, 3);
  Play("stage_1_1", slow);
  EXPECT_EQ(account_.stars["stage_1_1"], 3);
}

TEST_F(AccountTest, RepeatsPayHalfTheExperienceNoGemsAndAChestOneTimeInTen) {
  const StageResult first = Play("stage_1_1", kGiant);
  EXPECT_EQ(std::tuple(first.gold, first.gems, first.experience),
            std::tuple(3 * (50 + 10), 10, 40));
  int chests = 0;
  std::set<v1::Rarity> rarities;
  for (int seed = 0; seed < 3000; ++seed) {
    SetStamina(5);
    account_.equipment.clear();
    const StageResult swept =
        Sweep(rules(), "stage_1_1", seed, After(0), account_).value();
    ASSERT_EQ(std::tuple(swept.gold, swept.gems, swept.experience),
              std::tuple(42, 0, 20));
    chests += swept.chest ? 1 : 0;
    if (!swept.equipment.empty())
      rarities.insert(rules().equipment(swept.equipment)->rarity());
  }
  EXPECT_PRED3(IsAbout, chests, 3000, 10);
  EXPECT_EQ(rarities, (std::set{v1::RARITY_COMMON, v1::RARITY_RARE}));
  EXPECT_EQ(Play("stage_1_1", kGiant).gold, 42);
}

TEST_F(AccountTest, EachUpgradeModifiesItsNumber) {
  account_.gold = 1'000'000;
  for (const v1::Upgrade& upgrade : rules().content().upgrades()) {
    for (int level = 0; level < 2; ++level)
      ASSERT_TRUE(BuyUpgrade(rules(), upgrade.id(), After(0), account_).ok());
  }
  EXPECT_EQ(
      BuyUpgrade(rules(), "regular_customer", After(0), account_).message(),
      "it is at its highest level");
  const v1::RunTerms terms = PayForRun(rules(), 0, After(0), account_).value();
  EXPECT_EQ(std::tuple(terms.shop_discount_pct(), terms.free_refreshes(),
                       account_.stamina),
            std::tuple(6, 2, 22));
  const StageResult first = Play("stage_1_1", kGiant);
  EXPECT_EQ(std::tuple(first.gold, first.gems, first.experience),
            std::tuple(198, 12, 44));
  int drops = 0;
  for (int seed = 0; seed < 3000; ++seed) {
    account_.equipment.clear();
    drops += Play("stage_1_1", kGiant, seed).equipment.empty() ? 0 : 1;
  }
  EXPECT_PRED3(IsAbout, drops, 3000, 36);
  SetStamina(0);
  EXPECT_EQ(StaminaAfter(540), 1);
  EXPECT_EQ(StaminaAfter(1'000'000), 40);
}

}  // namespace
}  // namespace lanesim::run
