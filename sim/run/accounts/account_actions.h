// Applies the actions of the API to a stored account.

#ifndef LANESIM_SIM_RUN_ACCOUNTS_ACCOUNT_ACTIONS_H_
#define LANESIM_SIM_RUN_ACCOUNTS_ACCOUNT_ACTIONS_H_

#include "absl/status/statusor.h"
#include "lanesim/v1/account.pb.h"
#include "lanesim/v1/account_service.pb.h"
#include "sim/batch/sink.h"
#include "sim/run/account.h"
#include "sim/run/accounts/stored_account.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// Changes `stored`, and returns a response with only the action's reward,
// battle and terms. A battle is added to `battles`. A refused action returns
// InvalidArgument, with a path that starts with "action", and changes nothing.
// The catalog must have an `account`. Thread-safe.
absl::StatusOr<v1::ApplyActionResponse> ApplyAction(
    const Rulebook& rules, const v1::AccountAction& action, Moment now,
    StoredAccount& stored, batch::Totals& battles);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_ACCOUNTS_ACCOUNT_ACTIONS_H_
