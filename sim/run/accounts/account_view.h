// Works out what a player's screens show of an account.

#ifndef LANESIM_SIM_RUN_ACCOUNTS_ACCOUNT_VIEW_H_
#define LANESIM_SIM_RUN_ACCOUNTS_ACCOUNT_VIEW_H_

#include "lanesim/v1/account.pb.h"
#include "sim/run/account.h"
#include "sim/run/accounts/stored_account.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// Returns the view at `now`, with the stamina that has returned by then. The
// catalog must have an `account`. Thread-safe.
v1::AccountView ViewOf(const Rulebook& rules, const StoredAccount& stored,
                       Moment now);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_ACCOUNTS_ACCOUNT_VIEW_H_
