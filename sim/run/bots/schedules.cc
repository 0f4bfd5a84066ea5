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

struct PlaySchedule {
  const char* name;
  // Spread over 14 hours of each day.
  int sessions;
  int runs_per_session;
  bool watches_ads;
  bool buys_stamina;
};

constexpr auto kSchedules = std::to_array<PlaySchedule>({
    {"casual", 1, 1, false, false},
    {"regular", 3, 1, true, false},
    {"devoted", 6, 2, true, true},
});

// One account's month. What it earns is added to `sums`.
class Month {
 public:
  Month(const Rulebook& rules, const std::vector<v1::Deck>& final_decks,
        random::Random random, v1::AccountStats& sums)
      : rules_(rules),
        final_decks_(final_decks),
        random_(random),
        sums_(sums),
        account_(NewAccount(rules, {})) {}

  void Play(const PlaySchedule& schedule) {
    constexpr int64_t kHour = 3600;
    for (int day = 0; day < kMonthDays; ++day) {
      for (int session = 0; session < schedule.sessions; ++session) {
        now_.seconds =
            (24 * day + 8) * kHour + 14 * kHour * session / schedule.sessions;
        Session(schedule);
      }
    }
    sums_.set_stages_cleared(sums_.stages_cleared() +
                             static_cast<double>(account_.stars.size()));
  }

 private:
  void Session(const PlaySchedule& schedule) {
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
    const v1::Deck& ending = random_.Pick(final_decks_);
    SettleRun(rules_, ending.wins(), 0, account_);
    if (best_ == nullptr || ending.wins() > best_->wins()) best_ = &ending;
    sums_.set_runs(sums_.runs() + 1);
    return true;
  }

  // Goes on with the deck of its best run until it loses, and then sweeps.
  void PlayStages() {
    bool advancing = best_ != nullptr;
    for (int tries = 0; tries < kStagesPerSession; ++tries) {
      const size_t next = account_.stars.size();
      if (advancing && next < rules_.stages().size()) {
        const auto result = Challenge(rules_, rules_.stages()[next]->id(),
                                      *best_, random_.Next(), now_, account_);
        advancing = result.ok() && result->stars > 0;
        if (advancing)
          sums_.set_gems(sums_.gems() + static_cast<double>(result->gems));
        continue;
      }
      const std::string richest = LastSweepable();
      if (richest.empty() ||
          !Sweep(rules_, richest, random_.Next(), now_, account_).ok())
        return;
      // Nothing here reads what drops, and each rule copies the account.
      account_.equipment.clear();
    }
  }

  // A stage's id, or empty.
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
  const v1::Deck* best_ = nullptr;
};

}  // namespace

std::vector<v1::AccountStats> SimulateAccounts(
    const Rulebook& rules, const std::vector<v1::Deck>& final_decks,
    uint64_t seed) {
  std::vector<v1::AccountStats> all;
  if (rules.content().account().stamina_cap() == 0) return all;
  for (const PlaySchedule& schedule : kSchedules) {
    v1::AccountStats sums;
    for (int account = 0; account < kAccountsPerSchedule; ++account)
      Month(rules, final_decks, {seed, {-1, account}}, sums).Play(schedule);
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
