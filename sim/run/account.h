// Implements the rules of a player's account: stamina, stages, sweeps and
// upgrades.
//
//   Account account = NewAccount(rules, now);
//   auto terms = PayForRun(rules, /*gems=*/100, now, account);
//
// The rules read no clock, so the caller passes the time. A refused action
// changes nothing, and returns FailedPrecondition, or InvalidArgument for an
// unknown id, with a reason (text::ReasonOf). All functions are thread-safe.

#ifndef LANESIM_SIM_RUN_ACCOUNT_H_
#define LANESIM_SIM_RUN_ACCOUNT_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/run.pb.h"
#include "sim/base/random/random.h"
#include "sim/batch/sink.h"
#include "sim/engine/result.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

inline constexpr int64_t kDaySeconds = 86'400;

struct Moment {
  // Seconds since the Unix epoch.
  int64_t seconds = 0;
  // The offset of the player's time zone, such as 32,400 in Seoul.
  int32_t utc_offset_seconds = 0;
};

struct Account {
  friend bool operator==(const Account&, const Account&) = default;

  int64_t gold = 0;
  int64_t gems = 0;
  int64_t experience = 0;
  int64_t stamina = 0;
  // The latest time seen, and the progress by then to the next stamina point.
  int64_t latest_seconds = 0;
  int64_t waited_seconds = 0;
  // The latest local day seen, and that day's stamina purchases and ads.
  int64_t local_day = 0;
  int32_t gem_purchases = 0;
  int32_t ads = 0;
  // The best rating by stage id, and the level by upgrade id.
  std::map<std::string, int> stars;
  std::map<std::string, int> upgrades;
  std::vector<std::string> equipment;
  int64_t chests = 0;
};

// Holds the rating and the rewards of one stage battle or sweep.
struct StageResult {
  // A battle that was not won has 0 stars, and pays nothing.
  int stars = 0;
  int64_t gold = 0;
  int64_t gems = 0;
  int64_t experience = 0;
  // This is the id of the item that dropped, or is empty.
  std::string equipment;
  bool chest = false;
  // A sweep has no battle.
  engine::BattleResult battle;
};

// The catalog must have an `account`.
Account NewAccount(const Rulebook& rules, Moment now);

// Returns the account as it is at `now`, with its stamina regained and its
// daily limits reset. Each function below that takes `now` does this first.
Account AccountAt(const Rulebook& rules, Moment now, Account account);

// Returns the total amount of that benefit from the account's upgrades.
int64_t Bonus(const Rulebook& rules, const Account& account,
              v1::Benefit benefit);

// These include the account's upgrades. `listed` is a cost from the catalog.
int64_t StaminaCap(const Rulebook& rules, const Account& account);
int64_t StaminaPeriodSeconds(const Rulebook& rules, const Account& account);
int64_t StaminaCost(const Rulebook& rules, const Account& account,
                    int64_t listed);

// Returns the stamina that the catalog lists for the stage.
int64_t ListedCost(const Rulebook& rules, const v1::Stage& stage);
// Returns the account's best rating there, or 0.
int StarsAt(const Account& account, const v1::Stage& stage);
// Returns whether that element of `rules.stages()` may be entered. A stage
// opens once the one before it has been won. A stage that was won stays open,
// even if a later catalog puts another before it.
bool IsStageOpen(const Rulebook& rules, const Account& account, int index);
// Returns the deck that the player meets there.
v1::Deck StageDeck(const Rulebook& rules, const v1::Stage& stage);

// Returns the gold that buying that level, counted from 1, costs.
inline int64_t PriceOfLevel(const v1::Upgrade& upgrade, int level) {
  return int64_t{level} * upgrade.price();
}

absl::Status BuyStamina(const Rulebook& rules, Moment now, Account& account);
absl::Status WatchAd(const Rulebook& rules, Moment now, Account& account);
absl::Status BuyUpgrade(const Rulebook& rules, const std::string& id,
                        Moment now, Account& account);

// Spends a run's stamina, and returns the terms to start the run with. Moves up
// to `gems` gems from the account into those terms.
absl::StatusOr<v1::RunTerms> PayForRun(const Rulebook& rules, int64_t gems,
                                       Moment now, Account& account);
// Pays the account for a finished run's PvP wins, and refunds its unspent gems.
void SettleRun(const Rulebook& rules, int wins, int gems_left,
               Account& account);

// Fights a stage with `deck`, which must be legal. A lost battle still costs
// its stamina. The battle is added to `battles`, unless that is null.
absl::StatusOr<StageResult> Challenge(const Rulebook& rules,
                                      const std::string& stage,
                                      const v1::Deck& deck, uint64_t seed,
                                      Moment now, Account& account,
                                      batch::Totals* battles = nullptr);
// Pays a stage's repeat reward without a battle, if it has enough stars.
absl::StatusOr<StageResult> Sweep(const Rulebook& rules,
                                  const std::string& stage, uint64_t seed,
                                  Moment now, Account& account);

// Plays the stage's battle, and returns the 0 to 3 stars that `deck` earns.
int Rating(const Rulebook& rules, const v1::Stage& stage, const v1::Deck& deck,
           uint64_t seed);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_ACCOUNT_H_
