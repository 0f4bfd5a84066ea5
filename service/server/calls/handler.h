// What each method does with its request.

#ifndef LANESIM_SERVICE_SERVER_CALLS_HANDLER_H_
#define LANESIM_SERVICE_SERVER_CALLS_HANDLER_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/server/calls/call_options.h"
#include "service/server/calls/catalog_set.h"
#include "service/server/calls/method.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/batch/stream_encoder.h"

namespace lanesim::server {

struct HandlerContext {
  const CallOptions& options;
  const CatalogSet& catalogs;
  // For a stream's messages.
  batch::Outlet& outlet;
  // Asks for the memory that reading the request will take.
  std::function<absl::Status(int64_t bytes)> reserve;
  std::stop_token stop;
};

// What is left to do once a request has been read.
struct Work {
  std::string catalog_version;
  // The encoded response, or a stream's last message. It is called once, when
  // the sink has every result.
  std::function<std::string()> answer;

  // The rest is for a method that plays battles.
  std::shared_ptr<const batch::Plan> plan;
  std::shared_ptr<batch::Sink> sink;
  // The most memory that the sink and its outlet can come to take.
  int64_t sink_bytes = 0;
  // Optional. Called once the plan has been admitted.
  std::function<void()> begin;
  // Optional. Puts an error of the job into the method's own terms.
  std::function<absl::Status(absl::Status)> explain;
};

// Takes any bytes, and keeps no reference to them or to the context, except to
// its outlet. An error is the status of the call. It takes time in proportion
// to the request, so it is not for a gRPC reaction to call. Thread-safe.
absl::StatusOr<Work> HandleRequest(Method method, std::string_view request,
                                   const HandlerContext& context);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_HANDLER_H_
