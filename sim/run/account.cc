#include "sim/run/account.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/run/battle_runner.h"

namespace lanesim::run {
namespace {

// A bonus is capped at this, so that no product overflows.
constexpr int64_t kMaxBonus = 1'000'000;

const v1::AccountRules& RulesOf(const Rulebook& rules) {
  return rules.content().account();
}

int64_t LocalDay(int64_t seconds, int32_t offset) {
  const int64_t local = seconds + offset;
  return local / kDaySeconds - (local % kDaySeconds < 0 ? 1 : 0);
}

// Takes `pct` percent off `amount`, but leaves at least 1.
int64_t Reduced(int64_t amount, int64_t pct) {
  return std::max<int64_t>(amount * (100 - pct) / 100, 1);
}

// Applies `rule` to the account at `now`, and keeps the result only if it is
// OK.
template <typename Rule>
auto Transact(const Rulebook& rules, Moment now, Account& account, Rule rule) {
  Account draft = AccountAt(rules, now, account);
  auto result = rule(draft);
  if (result.ok()) account = std::move(draft);
  return result;
}

absl::Status Refusal(v1::Reason reason, const auto&... cause) {
  const absl::StatusCode code = reason == v1::REASON_UNKNOWN_ID
                                    ? absl::StatusCode::kInvalidArgument
                                    : absl::StatusCode::kFailedPrecondition;
  return text::WithReason(reason, {code, absl::StrCat(cause...)});
}

absl::Status Spend(int64_t& balance, int64_t cost, const char* what,
                   v1::Reason lack) {
  if (balance < cost)
    return Refusal(lack, "it takes ", cost, " ", what, ", and the account has ",
                   balance);
  balance -= cost;
  return absl::OkStatus();
}

absl::Status SpendStamina(const Rulebook& rules, int64_t listed,
                          Account& account) {
  return Spend(account.stamina, StaminaCost(rules, account, listed), "stamina",
               v1::REASON_NOT_ENOUGH_STAMINA);
}

absl::Status CountToday(int32_t& count, int32_t limit, const char* what) {
  if (count >= limit)
    return Refusal(v1::REASON_DAILY_LIMIT, "a day allows ", limit, " ", what);
  ++count;
  return absl::OkStatus();
}

FightResult FightStage(const Rulebook& rules, const v1::Stage& stage,
                       const v1::Deck& deck, uint64_t seed,
                       batch::Totals* battles) {
  return BattleRunner(rules, "", battles)
      .Fight(deck, StageDeck(rules, stage), seed);
}

int StarsEarned(const v1::Stage& stage, const FightResult& result) {
  if (!result.won()) return 0;
  return 1 + (result.fallen == 0 ? 1 : 0) +
         (result.battle.duration_ms <= stage.par_ms() ? 1 : 0);
}

// Returns the index in the campaign of the stage, if it is open.
absl::StatusOr<int> FindOpenStage(const Rulebook& rules, const std::string& id,
                                  const Account& account) {
  const auto& stages = rules.stages();
  const auto found = std::ranges::find(stages, id, &v1::Stage::id);
  if (found == stages.end())
    return Refusal(v1::REASON_UNKNOWN_ID, "unknown stage ", text::Quote(id));
  const int index = static_cast<int>(found - stages.begin());
  if (IsStageOpen(rules, account, index)) return index;
  return Refusal(v1::REASON_STAGE_LOCKED, "it opens once ", found[-1]->id(),
                 " is won");
}

StageResult PayStage(const Rulebook& rules, int index, int stars, uint64_t seed,
                     Account& account) {
  const v1::AccountRules& numbers = RulesOf(rules);
  const v1::Stage& stage = *rules.stages()[index];
  const bool first = StarsAt(account, stage) == 0;
  const auto raised = [&](int64_t amount, v1::Benefit benefit) {
    return amount * (100 + Bonus(rules, account, benefit)) / 100;
  };
  const int64_t gold =
      numbers.stage_gold() + int64_t{index + 1} * numbers.stage_gold_step();
  const int64_t gems = rules.monster(stage.monster())->boss()
                           ? numbers.boss_gems()
                           : numbers.stage_gems();
  StageResult result = {
      .stars = stars,
      .gold = raised(gold *
                         (first ? numbers.first_clear_gold_pct()
                                : numbers.repeat_gold_pct()) /
                         100,
                     v1::BENEFIT_GOLD_PCT),
      .gems = first ? raised(gems, v1::BENEFIT_GEMS_PCT) : 0,
      .experience =
          raised(int64_t{numbers.stage_experience()} *
                     (first ? 100 : numbers.repeat_experience_pct()) / 100,
                 v1::BENEFIT_EXPERIENCE_PCT)};
  random::Random random(seed, {index});
  result.chest = random.Percent(numbers.chest_pct());
  if (random.Between(0, 99) <
      numbers.drop_pct() + Bonus(rules, account, v1::BENEFIT_DROP_PCT)) {
    const int rarity = std::min(
        v1::RARITY_COMMON + DrawIndex(rules.economy().rarity_pcts(), random),
        ByLevel(numbers.chapter_rarities(), stage.chapter()));
    result.equipment = account.equipment.emplace_back(rules.Draw(
        v1::WARE_EQUIPMENT, static_cast<v1::Rarity>(rarity), random));
  }
  account.gold += result.gold;
  account.gems += result.gems;
  account.experience += result.experience;
  account.chests += result.chest ? 1 : 0;
  account.stars[stage.id()] = std::max(StarsAt(account, stage), stars);
  return result;
}

}  // namespace

Account NewAccount(const Rulebook& rules, Moment now) {
  return {.gold = RulesOf(rules).start_gold(),
          .gems = RulesOf(rules).start_gems(),
          .stamina = RulesOf(rules).start_stamina(),
          .latest_seconds = now.seconds,
          .local_day = LocalDay(now.seconds, now.utc_offset_seconds)};
}

Account AccountAt(const Rulebook& rules, Moment now, Account account) {
  // Time that was counted once is not counted again after a clock is set back.
  const int64_t passed =
      std::max<int64_t>(now.seconds - account.latest_seconds, 0);
  account.latest_seconds += passed;
  const int64_t cap = StaminaCap(rules, account);
  const int64_t period = StaminaPeriodSeconds(rules, account);
  if (account.stamina < cap) {
    account.waited_seconds += passed;
    account.stamina =
        std::min(account.stamina + account.waited_seconds / period, cap);
    account.waited_seconds %= period;
  }
  if (account.stamina >= cap) account.waited_seconds = 0;
  if (const int64_t day =
          LocalDay(account.latest_seconds, now.utc_offset_seconds);
      day > account.local_day) {
    account.local_day = day;
    account.gem_purchases = account.ads = 0;
  }
  return account;
}

int64_t Bonus(const Rulebook& rules, const Account& account,
              v1::Benefit benefit) {
  int64_t sum = 0;
  for (const v1::Upgrade& upgrade : rules.content().upgrades()) {
    if (upgrade.benefit() != benefit) continue;
    if (const auto held = account.upgrades.find(upgrade.id());
        held != account.upgrades.end())
      sum += int64_t{held->second} * upgrade.amount();
  }
  return std::min(sum, kMaxBonus);
}

int64_t StaminaCap(const Rulebook& rules, const Account& account) {
  return RulesOf(rules).stamina_cap() +
         Bonus(rules, account, v1::BENEFIT_STAMINA_CAP);
}

int64_t StaminaPeriodSeconds(const Rulebook& rules, const Account& account) {
  return Reduced(RulesOf(rules).stamina_period_seconds(),
                 Bonus(rules, account, v1::BENEFIT_STAMINA_PERIOD_PCT));
}

int64_t StaminaCost(const Rulebook& rules, const Account& account,
                    int64_t listed) {
  return Reduced(listed, Bonus(rules, account, v1::BENEFIT_STAMINA_COST_PCT));
}

int64_t ListedCost(const Rulebook& rules, const v1::Stage& stage) {
  return rules.monster(stage.monster())->boss() ? RulesOf(rules).boss_cost()
                                                : RulesOf(rules).stage_cost();
}

int StarsAt(const Account& account, const v1::Stage& stage) {
  const auto found = account.stars.find(stage.id());
  return found == account.stars.end() ? 0 : found->second;
}

bool IsStageOpen(const Rulebook& rules, const Account& account, int index) {
  return index == 0 || StarsAt(account, *rules.stages()[index]) > 0 ||
         StarsAt(account, *rules.stages()[index - 1]) > 0;
}

v1::Deck StageDeck(const Rulebook& rules, const v1::Stage& stage) {
  return rules.MonsterDeck(*rules.monster(stage.monster()), stage.day());
}

absl::Status BuyStamina(const Rulebook& rules, Moment now, Account& account) {
  return Transact(rules, now, account, [&](Account& draft) {
    absl::Status status =
        CountToday(draft.gem_purchases, RulesOf(rules).gem_purchases(),
                   "purchases of stamina");
    status.Update(Spend(draft.gems, RulesOf(rules).gem_price(), "gems",
                        v1::REASON_NOT_ENOUGH_GEMS));
    draft.stamina += RulesOf(rules).gem_stamina();
    return status;
  });
}

absl::Status WatchAd(const Rulebook& rules, Moment now, Account& account) {
  return Transact(rules, now, account, [&](Account& draft) {
    draft.stamina += RulesOf(rules).ad_stamina();
    return CountToday(draft.ads, RulesOf(rules).ads(), "ads");
  });
}

absl::Status BuyUpgrade(const Rulebook& rules, const std::string& id,
                        Moment now, Account& account) {
  const auto upgrade =
      std::ranges::find(rules.content().upgrades(), id, &v1::Upgrade::id);
  if (upgrade == rules.content().upgrades().end())
    return Refusal(v1::REASON_UNKNOWN_ID, "unknown upgrade ", text::Quote(id));
  return Transact(rules, now, account, [&](Account& draft) {
    const int level = ++draft.upgrades[id];
    if (level > upgrade->max_level())
      return Refusal(v1::REASON_AT_MAXIMUM, "it is at its highest level");
    return Spend(draft.gold, PriceOfLevel(*upgrade, level), "gold",
                 v1::REASON_NOT_ENOUGH_GOLD);
  });
}

absl::StatusOr<v1::RunTerms> PayForRun(const Rulebook& rules, int64_t gems,
                                       Moment now, Account& account) {
  return Transact(
      rules, now, account, [&](Account& draft) -> absl::StatusOr<v1::RunTerms> {
        RETURN_IF_ERROR(SpendStamina(rules, RulesOf(rules).run_cost(), draft));
        constexpr int64_t kMaxTerm = 100;
        v1::RunTerms terms;
        terms.set_gems(std::clamp<int64_t>(
            gems, 0, std::min<int64_t>(draft.gems, 1'000'000)));
        draft.gems -= terms.gems();
        terms.set_shop_discount_pct(std::min(
            Bonus(rules, draft, v1::BENEFIT_SHOP_DISCOUNT_PCT), kMaxTerm));
        terms.set_free_refreshes(std::min(
            Bonus(rules, draft, v1::BENEFIT_FREE_REFRESHES), kMaxTerm));
        return terms;
      });
}

void SettleRun(const Rulebook& rules, int wins, int gems_left,
               Account& account) {
  account.gold += int64_t{wins} * RulesOf(rules).run_win_gold() *
                  (100 + Bonus(rules, account, v1::BENEFIT_GOLD_PCT)) / 100;
  account.gems += gems_left;
}

int Rating(const Rulebook& rules, const v1::Stage& stage, const v1::Deck& deck,
           uint64_t seed) {
  return StarsEarned(stage, FightStage(rules, stage, deck, seed, nullptr));
}

absl::StatusOr<StageResult> Challenge(const Rulebook& rules,
                                      const std::string& stage,
                                      const v1::Deck& deck, uint64_t seed,
                                      Moment now, Account& account,
                                      batch::Totals* battles) {
  return Transact(
      rules, now, account, [&](Account& draft) -> absl::StatusOr<StageResult> {
        ASSIGN_OR_RETURN(const int index, FindOpenStage(rules, stage, draft));
        const v1::Stage& entry = *rules.stages()[index];
        RETURN_IF_ERROR(SpendStamina(rules, ListedCost(rules, entry), draft));
        const FightResult fight = FightStage(rules, entry, deck, seed, battles);
        const int stars = StarsEarned(entry, fight);
        StageResult result = stars == 0
                                 ? StageResult()
                                 : PayStage(rules, index, stars, seed, draft);
        result.battle = fight.battle;
        return result;
      });
}

absl::StatusOr<StageResult> Sweep(const Rulebook& rules,
                                  const std::string& stage, uint64_t seed,
                                  Moment now, Account& account) {
  return Transact(
      rules, now, account, [&](Account& draft) -> absl::StatusOr<StageResult> {
        ASSIGN_OR_RETURN(const int index, FindOpenStage(rules, stage, draft));
        const v1::Stage& entry = *rules.stages()[index];
        const int stars = StarsAt(draft, entry);
        if (stars < RulesOf(rules).sweep_stars())
          return Refusal(v1::REASON_NOT_ENOUGH_STARS, "a sweep takes ",
                         RulesOf(rules).sweep_stars(), " stars, and it has ",
                         stars);
        RETURN_IF_ERROR(SpendStamina(rules, ListedCost(rules, entry), draft));
        return PayStage(rules, index, stars, seed, draft);
      });
}

}  // namespace lanesim::run
