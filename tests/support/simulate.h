// Plays a whole request in one blocking call, for callers whose response fits
// in memory as a message.

#ifndef LANESIM_TESTS_SUPPORT_SIMULATE_H_
#define LANESIM_TESTS_SUPPORT_SIMULATE_H_

#include <memory>

#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/executor.h"
#include "sim/catalog/catalog.h"

namespace lanesim::support {

// Plays `request` under the default limits. Its `max_response_bytes` does not
// apply. A task of `executor` must not call this.
absl::StatusOr<v1::BatchSimulateResponse> Simulate(
    batch::Executor& executor,
    const std::shared_ptr<const catalog::Catalog>& catalog,
    const v1::BatchSimulateRequest& request);

}  // namespace lanesim::support

#endif  // LANESIM_TESTS_SUPPORT_SIMULATE_H_
