#include "tests/support/simulate.h"

#include <cstdint>
#include <limits>
#include <memory>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/status_macros.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/limits.h"
#include "sim/batch/plan.h"
#include "sim/batch/response_encoder.h"
#include "sim/catalog/catalog.h"

namespace lanesim::support {

absl::StatusOr<v1::BatchSimulateResponse> Simulate(
    batch::Executor& executor,
    const std::shared_ptr<const catalog::Catalog>& catalog,
    const v1::BatchSimulateRequest& request) {
  ASSIGN_OR_RETURN(const auto plan,
                   batch::Plan::Create(catalog, request, batch::Limits()));
  // The limit is the most that protobuf can parse.
  batch::ResponseEncoder encoder(*plan, std::numeric_limits<int32_t>::max());
  RETURN_IF_ERROR(batch::RunJob(executor, plan, encoder));
  v1::BatchSimulateResponse response;
  if (!response.ParseFromString(encoder.Take())) {
    return absl::InternalError("the encoded response does not parse");
  }
  return response;
}

}  // namespace lanesim::support
