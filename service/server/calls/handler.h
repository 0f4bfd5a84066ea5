// What each method does with its request.

#ifndef LANESIM_SERVICE_SERVER_CALLS_HANDLER_H_
#define LANESIM_SERVICE_SERVER_CALLS_HANDLER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "service/server/calls/method.h"
#include "service/server/calls/prepared_call.h"

namespace lanesim::server {

// Takes any bytes, and keeps no reference to them or to the context, except to
// its outlet. An error is the status of the call. It takes time in proportion
// to the request, so it is not for a gRPC reaction to call. On a fiber it
// pauses as it goes, and its result means nothing once the fiber has been asked
// to stop. Thread-safe.
absl::StatusOr<PreparedCall> HandleRequest(Method method,
                                           std::string_view request,
                                           const HandlerContext& context);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_HANDLER_H_
