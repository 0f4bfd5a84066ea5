// The account around the runs: stamina, stages, sweeps and upgrades.
//
//   Account account = NewAccount(rules, now);
//   auto terms = PayForRun(rules, /*gems=*/100, now, account);
//
// The rules read no clock. A refusal is FailedPrecondition, or InvalidArgument
// for an unknown id, and changes nothing. All functions are thread-safe.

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
#include "sim/run/rulebook.h"

namespace lanesim::run {

struct Moment {
  // Since 1970.
  int64_t seconds = 0;
  // The player's: 32,400 in Seoul.
  int32_t utc_offset_seconds = 0;
};

struct Account {
  friend bool operator==(const Account&, const Account&) = default;

  int64_t gold = 0;
  int64_t gems = 0;
  int64_t experience = 0;
  int64_t stamina = 0;
  // The latest time that it has seen, and how much of a period had passed then.
  int64_t latest_seconds = 0;
  int64_t waited_seconds = 0;
  // The latest local day that it has seen, and what was bought on it.
  int64_t local_day = 0;
  int32_t gem_purchases = 0;
  int32_t ads = 0;
  // By id: each stage's best rating, and each upgrade's level.
  std::map<std::string, int> stars;
  std::map<std::string, int> upgrades;
  std::vector<std::string> equipment;
  int64_t chests = 0;
};

// What a stage gave.
struct StageResult {
  // 0 for a battle that was not won, which pays nothing.
  int stars = 0;
  int64_t gold = 0;
  int64_t gems = 0;
  int64_t experience = 0;
  // An id, or empty.
  std::string equipment;
  bool chest = false;
};

// The catalog must have an `account`.
Account NewAccount(const Rulebook& rules, Moment now);

// The account as it is at `now`. Each rule below starts with this.
Account AccountAt(const Rulebook& rules, Moment now, Account account);

// The sum of the account's upgrades of that kind.
int64_t Bonus(const Rulebook& rules, const Account& account,
              v1::Benefit benefit);

absl::Status BuyStamina(const Rulebook& rules, Moment now, Account& account);
absl::Status WatchAd(const Rulebook& rules, Moment now, Account& account);
absl::Status BuyUpgrade(const Rulebook& rules, const std::string& id,
                        Moment now, Account& account);

// Takes the stamina, and gives the terms to start the run with. Up to `gems` of
// the account's go with the run, and SettleRun brings back those that are left.
absl::StatusOr<v1::RunTerms> PayForRun(const Rulebook& rules, int64_t gems,
                                       Moment now, Account& account);
void SettleRun(const Rulebook& rules, int wins, int gems_left,
               Account& account);

// `deck` is legal. A stage opens when the one before it has been won.
absl::StatusOr<StageResult> Challenge(const Rulebook& rules,
                                      const std::string& stage,
                                      const v1::Deck& deck, uint64_t seed,
                                      Moment now, Account& account);
absl::StatusOr<StageResult> Sweep(const Rulebook& rules,
                                  const std::string& stage, uint64_t seed,
                                  Moment now, Account& account);

// The stars that `deck` earns in that battle.
int Rating(const Rulebook& rules, const v1::Stage& stage, const v1::Deck& deck,
           uint64_t seed);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_ACCOUNT_H_
