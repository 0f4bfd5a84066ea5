#include "sim/batch/simulate.h"

#include <cstdint>
#include <limits>
#include <memory>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/limits.h"
#include "sim/batch/plan.h"
#include "sim/batch/response_encoder.h"
#include "sim/catalog/catalog.h"

namespace lanesim::batch {

absl::StatusOr<v1::BatchSimulateResponse> Simulate(
    Executor& executor, std::shared_ptr<const catalog::Catalog> catalog,
    const v1::BatchSimulateRequest& request) {
  const auto plan = Plan::Create(std::move(catalog), request, Limits());
  if (!plan.ok()) return plan.status();
  // The most that protobuf can parse.
  ResponseEncoder encoder(**plan, std::numeric_limits<int32_t>::max());
  if (absl::Status status = RunJob(executor, *plan, encoder); !status.ok()) {
    return status;
  }
  v1::BatchSimulateResponse response;
  if (!response.ParseFromString(encoder.Take())) {
    return absl::InternalError("the encoded response does not parse");
  }
  return response;
}

}  // namespace lanesim::batch
