#include "sim/run/accounts/stored_account.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/ids.h"
#include "sim/run/field_checker.h"

namespace lanesim::run {
namespace {

using AccountEntries = google::protobuf::RepeatedPtrField<v1::AccountEntry>;

// This is the end of the year 9999. It refuses a time in milliseconds, after
// which an account would never regain stamina.
constexpr int64_t kLastSecond = 253'402'300'799;
constexpr int32_t kMaxOffsetSeconds = 18 * 3600;
constexpr int kMaxEntries = 10'000;
constexpr int kMaxStageStars = 3;
// No catalog allows more levels of an upgrade, or more ads or purchases a day.
constexpr int kMaxRepeats = 100;
constexpr int kEntriesBetweenPauses = 256;

void CheckAccountNumbers(const v1::AccountState& state, FieldChecker& check) {
  check.Range({"gold"}, state.gold(), 0, kMaxAccountBalance);
  check.Range({"gems"}, state.gems(), 0, kMaxAccountBalance);
  check.Range({"experience"}, state.experience(), 0, kMaxAccountBalance);
  check.Range({"chests"}, state.chests(), 0, kMaxAccountBalance);
  check.Range({"stamina"}, state.stamina(), 0, kMaxAccountBalance);
  check.Range({"latest_seconds"}, state.latest_seconds(), 1, kLastSecond);
  check.Range({"waited_seconds"}, state.waited_seconds(), 0, kLastSecond);
  // A time zone moves the date by at most one day.
  const int64_t day = state.latest_seconds() / kDaySeconds;
  check.Range({"local_day"}, state.local_day(), day - 1, day + 1);
  check.Range({"gem_purchases"}, state.gem_purchases(), 0, kMaxRepeats);
  check.Range({"ads"}, state.ads(), 0, kMaxRepeats);
  check.Length("unsettled_runs", state.unsettled_runs_size(),
               kMaxUnsettledRuns);
}

template <typename Amount>
void ReadEntries(const char* list, const AccountEntries& entries, int64_t most,
                 std::map<std::string, Amount>& amounts, FieldChecker& check) {
  check.Length(list, entries.size(), kMaxEntries);
  fiber::PauseCounter pause(kEntriesBetweenPauses);
  for (int i = 0; i < entries.size() && check.status().ok(); ++i) {
    pause.Step();
    const std::string& id = entries[i].id();
    const auto amount = static_cast<Amount>(entries[i].amount());
    if (!catalog::IsWellFormedId(id))
      check.Expect(false, {list, i, ".id"}, id, text::Quote(id), " is no id");
    check.Expect(amounts.try_emplace(id, amount).second, {list, i, ".id"}, id,
                 "is listed twice");
    check.Range({list, i, ".amount"}, entries[i].amount(), 1, most);
  }
}

void WriteEntries(const auto& amounts, AccountEntries& entries) {
  fiber::PauseCounter pause(kEntriesBetweenPauses);
  for (const auto& [id, amount] : amounts) {
    pause.Step();
    v1::AccountEntry& entry = *entries.Add();
    entry.set_id(id);
    entry.set_amount(amount);
  }
}

}  // namespace

void CapBalances(Account& account) {
  for (int64_t* balance : {&account.gold, &account.gems, &account.experience,
                           &account.chests, &account.stamina})
    *balance = std::min(*balance, kMaxAccountBalance);
}

absl::StatusOr<StoredAccount> ReadAccount(const v1::AccountState& state) {
  RETURN_IF_ERROR(
      CheckFormatUpTo(kAccountFormat, state.format_version(), "state"));
  FieldChecker check("state", v1::REASON_CORRUPT_STATE);
  CheckAccountNumbers(state, check);
  StoredAccount stored = {.account = {.gold = state.gold(),
                                      .gems = state.gems(),
                                      .experience = state.experience(),
                                      .stamina = state.stamina(),
                                      .latest_seconds = state.latest_seconds(),
                                      .waited_seconds = state.waited_seconds(),
                                      .local_day = state.local_day(),
                                      .gem_purchases = state.gem_purchases(),
                                      .ads = state.ads(),
                                      .chests = state.chests()}};
  ReadEntries("stars", state.stars(), kMaxStageStars, stored.account.stars,
              check);
  ReadEntries("upgrades", state.upgrades(), kMaxRepeats,
              stored.account.upgrades, check);
  ReadEntries("equipment", state.equipment(), kMaxAccountBalance,
              stored.equipment, check);
  RETURN_IF_ERROR(check.status());
  stored.unsettled_runs.assign(state.unsettled_runs().begin(),
                               state.unsettled_runs().end());
  return stored;
}

v1::AccountState WriteAccount(const StoredAccount& stored) {
  const Account& account = stored.account;
  v1::AccountState state;
  state.set_format_version(kAccountFormat);
  state.set_gold(account.gold);
  state.set_gems(account.gems);
  state.set_experience(account.experience);
  state.set_chests(account.chests);
  state.set_stamina(account.stamina);
  state.set_latest_seconds(account.latest_seconds);
  state.set_waited_seconds(account.waited_seconds);
  state.set_local_day(account.local_day);
  state.set_gem_purchases(account.gem_purchases);
  state.set_ads(account.ads);
  WriteEntries(account.stars, *state.mutable_stars());
  WriteEntries(account.upgrades, *state.mutable_upgrades());
  WriteEntries(stored.equipment, *state.mutable_equipment());
  state.mutable_unsettled_runs()->Assign(stored.unsettled_runs.begin(),
                                         stored.unsettled_runs.end());
  return state;
}

absl::StatusOr<Moment> ReadMoment(const v1::AccountTime& now) {
  if (now.unix_seconds() == 0) {
    return text::FieldError(v1::REASON_MISSING_FIELD, "now.unix_seconds", 0,
                            "is missing");
  }
  FieldChecker check("now", v1::REASON_NUMBER_OUT_OF_RANGE);
  check.Range({"unix_seconds"}, now.unix_seconds(), 1, kLastSecond);
  check.Range({"utc_offset_seconds"}, now.utc_offset_seconds(),
              -kMaxOffsetSeconds, kMaxOffsetSeconds);
  RETURN_IF_ERROR(check.status());
  return Moment{now.unix_seconds(), now.utc_offset_seconds()};
}

}  // namespace lanesim::run
