// Implements the RPC methods: parses a request, validates it, and either
// answers it or plans the battles that it asks for.

#ifndef LANESIM_SERVICE_SERVER_CALLS_HANDLER_H_
#define LANESIM_SERVICE_SERVER_CALLS_HANDLER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "lanesim/v1/account_service.pb.h"
#include "lanesim/v1/battle_service.pb.h"
#include "lanesim/v1/odds.pb.h"
#include "lanesim/v1/run_service.pb.h"
#include "service/server/calls/method.h"
#include "service/server/calls/prepared_call.h"

namespace lanesim::server {

// `request` may hold any bytes. The result keeps no reference to the arguments,
// except to `context.output`. An error becomes the call's status.
//
// This takes time in proportion to the request, so never call it from a gRPC
// reaction. On a fiber it pauses as it goes, and its result is meaningless once
// the fiber has been asked to stop. Thread-safe.
absl::StatusOr<PreparedCall> HandleRequest(Method method,
                                           std::string_view request,
                                           const HandlerContext& context);

// HandleRequest calls these for the methods that have files of their own.
absl::StatusOr<PreparedCall> Serve(const v1::ValidateDecksRequest& request,
                                   const HandlerContext& context);
absl::StatusOr<PreparedCall> Serve(const v1::OddsRequest& request,
                                   const HandlerContext& context);
absl::StatusOr<PreparedCall> Serve(const v1::StartRunRequest& request,
                                   const HandlerContext& context);
absl::StatusOr<PreparedCall> Serve(const v1::ListChoicesRequest& request,
                                   const HandlerContext& context);
absl::StatusOr<PreparedCall> Serve(const v1::SimulateRunsRequest& request,
                                   const HandlerContext& context);
absl::StatusOr<PreparedCall> Serve(const v1::CreateAccountRequest& request,
                                   const HandlerContext& context);
absl::StatusOr<PreparedCall> Serve(const v1::ViewAccountRequest& request,
                                   const HandlerContext& context);
absl::StatusOr<PreparedCall> Serve(const v1::ApplyActionRequest& request,
                                   const HandlerContext& context);
// This one reads its own request (step_reader.h).
absl::StatusOr<PreparedCall> ServeApplyChoice(std::string_view bytes,
                                              const HandlerContext& context);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_HANDLER_H_
