// Implements RunService's methods for HandleRequest, which has parsed their
// requests. The results keep no reference to the arguments.

#ifndef LANESIM_SERVICE_SERVER_CALLS_RUN_HANDLER_H_
#define LANESIM_SERVICE_SERVER_CALLS_RUN_HANDLER_H_

#include "absl/status/statusor.h"
#include "lanesim/v1/run_service.pb.h"
#include "service/server/calls/prepared_call.h"

namespace lanesim::server {

absl::StatusOr<PreparedCall> Serve(const v1::StartRunRequest& request,
                                   const HandlerContext& context);
absl::StatusOr<PreparedCall> Serve(const v1::ListChoicesRequest& request,
                                   const HandlerContext& context);
absl::StatusOr<PreparedCall> Serve(const v1::ApplyChoiceRequest& request,
                                   const HandlerContext& context);
absl::StatusOr<PreparedCall> Serve(const v1::SimulateRunsRequest& request,
                                   const HandlerContext& context);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_RUN_HANDLER_H_
