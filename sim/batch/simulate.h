// A whole request in one blocking call, for callers whose response fits in
// memory as a message.

#ifndef LANESIM_SIM_BATCH_SIMULATE_H_
#define LANESIM_SIM_BATCH_SIMULATE_H_

#include <memory>

#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/executor.h"
#include "sim/catalog/catalog.h"

namespace lanesim::batch {

// Plays `request` under the default Limits. Its `max_response_bytes` does not
// apply. Not for a task of `executor` to call.
absl::StatusOr<v1::BatchSimulateResponse> Simulate(
    Executor& executor, std::shared_ptr<const catalog::Catalog> catalog,
    const v1::BatchSimulateRequest& request);

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_SIMULATE_H_
