// Searches for a small patch to a catalog that meets a designer's goals, and
// judges it on decks and seeds that the search never saw (docs/balance.md). The
// result does not depend on the threads, the servers, or where a search
// resumed.

#ifndef LANESIM_SIM_META_BALANCE_SOLVER_H_
#define LANESIM_SIM_META_BALANCE_SOLVER_H_

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "lanesim/v1/balance.pb.h"
#include "sim/meta/balance/balance_job.h"

namespace lanesim::meta {

// The format of a BalanceReport and of a BalanceProgress.
inline constexpr uint32_t kBalanceFormat = 1;

struct BalanceResult {
  v1::BalanceReport report;
  std::shared_ptr<const catalog::Catalog> patched;
};

// Returns the state of a search that has not begun. A saved state belongs to
// the job if it has the same `inputs_digest`. Thread-safe.
v1::BalanceProgress StartOfSearch(const BalanceJob& job);

// Continues the search from `progress`, which must belong to the job. This
// blocks, so a task of the runner's executor must not call it.
absl::StatusOr<BalanceResult> Balance(const BalanceJob& job,
                                      const BalanceHooks& hooks,
                                      v1::BalanceProgress progress);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_SOLVER_H_
