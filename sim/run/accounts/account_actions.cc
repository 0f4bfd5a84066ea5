#include "sim/run/accounts/account_actions.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/resolve.h"
#include "sim/run/check_state.h"
#include "sim/run/news.h"

namespace lanesim::run {
namespace {

// The fields of an action that a move takes. It needs all of them but `gems`.
struct FieldsTaken {
  bool id = false;
  bool deck = false;
  bool seed = false;
  bool gems = false;
  bool run = false;
};

constexpr std::array<FieldsTaken, v1::AccountMove_ARRAYSIZE> kFieldsTaken = {{
    {},                                        // UNSPECIFIED
    {},                                        // BUY_STAMINA
    {},                                        // WATCH_AD
    {.id = true},                              // BUY_UPGRADE
    {.id = true, .deck = true, .seed = true},  // CHALLENGE
    {.id = true, .seed = true},                // SWEEP
    {.seed = true, .gems = true},              // PAY_FOR_RUN
    {.run = true},                             // SETTLE_RUN
}};

absl::Status CheckActionFields(const v1::AccountAction& action) {
  const v1::AccountMove move = action.move();
  if (move == v1::ACCOUNT_MOVE_UNSPECIFIED) {
    return text::FieldError(v1::REASON_MISSING_FIELD, "action.move", "",
                            "is missing");
  }
  if (!v1::AccountMove_IsValid(move)) {
    return text::FieldError(v1::REASON_UNKNOWN_ENUM_VALUE, "action.move", move,
                            absl::StrCat("unknown enum value ", move));
  }
  const auto expect = [move](const char* path, bool taken, bool given,
                             const absl::AlphaNum& value) {
    if (taken == given) return absl::OkStatus();
    return text::FieldError(
        taken ? v1::REASON_MISSING_FIELD : v1::REASON_CONFLICTING_FIELD, path,
        value,
        absl::StrCat(v1::AccountMove_Name(move),
                     taken ? " needs" : " does not take", " this field"));
  };
  const FieldsTaken& takes = kFieldsTaken[move];
  RETURN_IF_ERROR(
      expect("action.id", takes.id, !action.id().empty(), action.id()));
  RETURN_IF_ERROR(expect("action.deck", takes.deck, action.has_deck(), ""));
  RETURN_IF_ERROR(expect("action.seed", takes.seed, action.has_seed(), ""));
  RETURN_IF_ERROR(expect("action.run", takes.run, action.has_run(), ""));
  if (takes.gems) return absl::OkStatus();
  return expect("action.gems", false, action.gems() != 0, action.gems());
}

// Applies one action whose fields have passed CheckActionFields.
class ActionPlayer {
 public:
  ActionPlayer(const Rulebook& rules, const v1::AccountAction& action,
               Moment now, StoredAccount& stored)
      : rules_(rules),
        action_(action),
        now_(now),
        stored_(stored),
        account_(stored.account) {}

  absl::Status Play(batch::Totals& battles) {
    switch (action_.move()) {
      case v1::ACCOUNT_MOVE_BUY_STAMINA:
        return Placed(BuyStamina(rules_, now_, account_));
      case v1::ACCOUNT_MOVE_WATCH_AD:
        return Placed(WatchAd(rules_, now_, account_));
      case v1::ACCOUNT_MOVE_BUY_UPGRADE:
        return Placed(BuyUpgrade(rules_, action_.id(), now_, account_));
      case v1::ACCOUNT_MOVE_CHALLENGE:
        return PlayChallenge(battles);
      case v1::ACCOUNT_MOVE_SWEEP:
        return TakeReward(
            Sweep(rules_, action_.id(), action_.seed(), now_, account_));
      case v1::ACCOUNT_MOVE_PAY_FOR_RUN:
        return Pay();
      default:
        return Settle();
    }
  }

  v1::ApplyActionResponse TakeResponse() { return std::move(response_); }

 private:
  // Blames a refusal of the rules on the action's id, or else on its move.
  absl::Status Placed(const absl::Status& refusal) const {
    if (refusal.ok()) return refusal;
    const bool has_id = !action_.id().empty();
    return text::FieldError(
        text::ReasonOf(refusal), has_id ? "action.id" : "action.move",
        has_id ? action_.id() : v1::AccountMove_Name(action_.move()),
        refusal.message());
  }

  absl::Status TakeReward(const absl::StatusOr<StageResult>& result) {
    RETURN_IF_ERROR(Placed(result.status()));
    v1::AccountReward& reward = *response_.mutable_reward();
    reward.set_stars(result->stars);
    reward.set_gold(result->gold);
    reward.set_gems(result->gems);
    reward.set_experience(result->experience);
    reward.set_equipment(result->equipment);
    reward.set_chest(result->chest);
    for (const std::string& id : std::exchange(account_.equipment, {})) {
      int64_t& copies = stored_.equipment[id];
      copies = std::min(copies + 1, kMaxAccountBalance);
    }
    return absl::OkStatus();
  }

  absl::Status PlayChallenge(batch::Totals& battles) {
    RETURN_IF_ERROR(text::WithinField(
        "action.deck",
        catalog::ResolveDeck(rules_.catalog(), action_.deck()).status()));
    const absl::StatusOr<StageResult> result =
        Challenge(rules_, action_.id(), action_.deck(), action_.seed(), now_,
                  account_, &battles);
    RETURN_IF_ERROR(TakeReward(result));
    const v1::Stage& stage =
        **std::ranges::find(rules_.stages(), action_.id(), &v1::Stage::id);
    *response_.mutable_battle() =
        ToProto({action_.deck(), StageDeck(rules_, stage),
                 rules_.battle_rules(), action_.seed(), result->battle});
    return absl::OkStatus();
  }

  absl::Status Pay() {
    if (action_.gems() < 0) {
      return text::FieldError(v1::REASON_NUMBER_OUT_OF_RANGE, "action.gems",
                              action_.gems(), "must not be negative");
    }
    std::vector<uint64_t>& runs = stored_.unsettled_runs;
    // With two payments, one run could be settled twice.
    if (std::ranges::count(runs, action_.seed()) > 0) {
      return text::FieldError(
          v1::REASON_DUPLICATE, "action.seed", action_.seed(),
          "the account has paid for this run already, and not settled it");
    }
    const auto terms = PayForRun(rules_, action_.gems(), now_, account_);
    RETURN_IF_ERROR(Placed(terms.status()));
    *response_.mutable_terms() = *terms;
    if (std::ssize(runs) == kMaxUnsettledRuns) runs.erase(runs.begin());
    runs.push_back(action_.seed());
    return absl::OkStatus();
  }

  // The run may be of any catalog, even one that the server no longer holds.
  absl::Status Settle() {
    const v1::RunState& run = action_.run();
    RETURN_IF_ERROR(
        text::RenameField(CheckUnderAnyCatalog(run), "state", "action.run"));
    if (run.view().phase() != v1::PHASE_OVER) {
      return text::FieldError(v1::REASON_RUN_NOT_OVER, "action.run.view.phase",
                              v1::Phase_Name(run.view().phase()),
                              "the run has not ended");
    }
    const auto paid = std::ranges::find(stored_.unsettled_runs, run.seed());
    if (paid == stored_.unsettled_runs.end()) {
      return text::FieldError(
          v1::REASON_NOT_OWNED, "action.run.seed", run.seed(),
          "the account has settled this run already, or did not pay for it");
    }
    stored_.unsettled_runs.erase(paid);
    account_ = AccountAt(rules_, now_, std::move(account_));
    const int64_t gold = account_.gold;
    SettleRun(rules_, run.view().wins(), run.view().terms().gems(), account_);
    response_.mutable_reward()->set_gold(account_.gold - gold);
    response_.mutable_reward()->set_gems(run.view().terms().gems());
    return absl::OkStatus();
  }

  const Rulebook& rules_;
  const v1::AccountAction& action_;
  const Moment now_;
  StoredAccount& stored_;
  Account& account_;
  v1::ApplyActionResponse response_;
};

}  // namespace

absl::StatusOr<v1::ApplyActionResponse> ApplyAction(
    const Rulebook& rules, const v1::AccountAction& action, Moment now,
    StoredAccount& stored, batch::Totals& battles) {
  RETURN_IF_ERROR(CheckActionFields(action));
  ActionPlayer player(rules, action, now, stored);
  RETURN_IF_ERROR(player.Play(battles));
  CapBalances(stored.account);
  return player.TakeResponse();
}

}  // namespace lanesim::run
