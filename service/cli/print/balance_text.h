// Formats what `lanesim balance` prints. All functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_BALANCE_TEXT_H_
#define LANESIM_SERVICE_CLI_PRINT_BALANCE_TEXT_H_

#include <span>
#include <string>

#include "lanesim/v1/balance.pb.h"
#include "sim/meta/what_if/criteria.h"

namespace lanesim::cli {

// Returns a line on the last round of `progress`, which must have one.
std::string RoundLine(const v1::BalanceProgress& progress,
                      std::span<const meta::Criterion> goals, double seconds);

// Returns the edits, the goals before and after, and the verdict.
std::string BalanceText(const v1::BalanceReport& report);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_BALANCE_TEXT_H_
