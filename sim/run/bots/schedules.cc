#include "sim/run/bots/schedules.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/base/fiber/pause.h"
#include "sim/run/account.h"

namespace lanesim::run {
namespace {

constexpr int kMonthDays = 30;
constexpr int kAccountsPerSchedule = 4;
constexpr int kStagesPerSession = 5;

struct PlayingHabits {
  const char* name;
  // The sessions are spread evenly over 14 hours of each day, from 8:00.
  int sessions;
  int runs_per_session;
  bool watches_ads;
  bool buys_stamina;
};

constexpr auto kSchedules = std::to_array<PlayingHabits>({
    {"casual", 1, 1, false, false},
    {"regular", 3, 1, true, false},
    {"devoted", 6, 2, true, true},
});

// Plays one account for a month, and adds what it earns to `sums`.
class AccountMonth {
 public:
  AccountMonth(const Rulebook& rules, const std::vector<v1::Deck>& final_decks,
               random::Random random, v1::AccountStats& sums)
      : rules_(rules),
        final_decks_(final_decks),
        random_(random),
        sums_(sums),
        account_(NewAccount(rules, {})) {}

  void Play(const PlayingHabits& schedule) {
    constexpr int64_t kHour = 3600;
    for (int day = 0; day < kMonthDays; ++day) {
      for (int session = 0; session < schedule.sessions; ++session) {
        now_.seconds =
            (24 * day + 8) * kHour + 14 * kHour * session / schedule.sessions;
        PlaySession(schedule);
      }
    }
    sums_.set_stages_cleared(sums_.stages_cleared() +
                             static_cast<double>(account_.stars.size()));
  }

 private:
  void PlaySession(const PlayingHabits& schedule) {
    fiber::MayPause();
    const int64_t gold = account_.gold;
    if (schedule.watches_ads) WatchAd(rules_, now_, account_).IgnoreError();
    for (int run = 0; run < schedule.runs_per_session; ++run) {
      if (PlayRun() || !schedule.buys_stamina ||
          !BuyStamina(rules_, now_, account_).ok())
        continue;
      sums_.set_gems_spent(sums_.gems_spent() +
                           rules_.content().account().gem_price());
      PlayRun();
    }
    PlayStages();
    sums_.set_gold(sums_.gold() + static_cast<double>(account_.gold - gold));
    if (rules_.content().upgrades().empty()) return;
    BuyUpgrade(rules_, random_.Pick(rules_.content().upgrades()).id(), now_,
               account_)
        .IgnoreError();
  }

  bool PlayRun() {
    if (!PayForRun(rules_, 0, now_, account_).ok()) return false;
    const v1::Deck& deck = random_.Pick(final_decks_);
    SettleRun(rules_, deck.wins(), 0, account_);
    if (best_deck_ == nullptr || deck.wins() > best_deck_->wins())
      best_deck_ = &deck;
    sums_.set_runs(sums_.runs() + 1);
    return true;
  }

  // Challenges new stages with the deck of the account's best run. Once that
  // loses or no stage is left, the remaining tries are sweeps.
  void PlayStages() {
    bool advancing = best_deck_ != nullptr;
    for (int tries = 0; tries < kStagesPerSession; ++tries) {
      const size_t next = account_.stars.size();
      if (advancing && next < rules_.stages().size()) {
        const auto result =
            Challenge(rules_, rules_.stages()[next]->id(), *best_deck_,
                      random_.Next(), now_, account_);
        advancing = result.ok() && result->stars > 0;
        if (advancing)
          sums_.set_gems(sums_.gems() + static_cast<double>(result->gems));
        continue;
      }
      const std::string richest = LastSweepable();
      if (richest.empty() ||
          !Sweep(rules_, richest, random_.Next(), now_, account_).ok())
        return;
      // Dropped equipment is not reported, and each action copies the account,
      // so the list is kept empty.
      account_.equipment.clear();
    }
  }

  // Returns the id of the last stage that may be swept, or "" if there is none.
  std::string LastSweepable() const {
    std::string last;
    for (const v1::Stage* stage : rules_.stages()) {
      const auto rated = account_.stars.find(stage->id());
      if (rated != account_.stars.end() &&
          rated->second >= rules_.content().account().sweep_stars())
        last = stage->id();
    }
    return last;
  }

  const Rulebook& rules_;
  const std::vector<v1::Deck>& final_decks_;
  random::Random random_;
  v1::AccountStats& sums_;
  Account account_;
  Moment now_;
  const v1::Deck* best_deck_ = nullptr;
};

}  // namespace

std::vector<v1::AccountStats> SimulateAccounts(
    const Rulebook& rules, const std::vector<v1::Deck>& final_decks,
    uint64_t seed) {
  std::vector<v1::AccountStats> all;
  if (rules.content().account().stamina_cap() == 0) return all;
  for (const PlayingHabits& schedule : kSchedules) {
    v1::AccountStats sums;
    for (int account = 0; account < kAccountsPerSchedule; ++account)
      AccountMonth(rules, final_decks, {seed, {-1, account}}, sums)
          .Play(schedule);
    constexpr double kDays = kAccountsPerSchedule * kMonthDays;
    v1::AccountStats& means = all.emplace_back();
    means.set_schedule(schedule.name);
    means.set_sessions_per_day(schedule.sessions);
    means.set_runs(sums.runs() / kDays);
    means.set_gold(sums.gold() / kDays);
    means.set_gems(sums.gems() / kDays);
    means.set_gems_spent(sums.gems_spent() / kDays);
    means.set_stages_cleared(sums.stages_cleared() / kAccountsPerSchedule);
  }
  return all;
}

}  // namespace lanesim::run
