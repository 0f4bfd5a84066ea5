// Reads and writes the state of an account that a backend stores. The checks
// catch a damaged state, but not a careful forgery. None depends on a catalog,
// so a state stays legal under every later one. All functions are thread-safe.

#ifndef LANESIM_SIM_RUN_ACCOUNTS_STORED_ACCOUNT_H_
#define LANESIM_SIM_RUN_ACCOUNTS_STORED_ACCOUNT_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/account.pb.h"
#include "sim/run/account.h"

namespace lanesim::run {

inline constexpr uint32_t kAccountFormat = 1;
// Balances stop growing here. A JavaScript number still holds one exactly.
inline constexpr int64_t kMaxAccountBalance = 1'000'000'000'000'000;
// Paying for one more run forgets the oldest, which must have been abandoned.
inline constexpr int kMaxUnsettledRuns = 100;

// Lowers each balance that is above kMaxAccountBalance to that.
void CapBalances(Account& account);

// The in-memory form of a v1::AccountState.
struct StoredAccount {
  // Its own `equipment` stays empty, since that list grows with every drop.
  Account account;
  // The number of copies of each item.
  std::map<std::string, int64_t> equipment;
  std::vector<uint64_t> unsettled_runs;
};

// Returns InvalidArgument, with a path that starts with "state", for a state
// that is damaged or of a newer format.
absl::StatusOr<StoredAccount> ReadAccount(const v1::AccountState& state);

// Equal accounts give equal messages.
v1::AccountState WriteAccount(const StoredAccount& stored);

// Returns InvalidArgument, with a path that starts with "now", for a time that
// is missing or out of range.
absl::StatusOr<Moment> ReadMoment(const v1::AccountTime& now);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_ACCOUNTS_STORED_ACCOUNT_H_
