// What a method is given, and what it leaves for its call to do.

#ifndef LANESIM_SERVICE_SERVER_CALLS_PREPARED_CALL_H_
#define LANESIM_SERVICE_SERVER_CALLS_PREPARED_CALL_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include "absl/status/status.h"
#include "google/protobuf/message_lite.h"
#include "service/server/calls/call_options.h"
#include "service/server/calls/catalog_set.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/batch/stream_encoder.h"

namespace lanesim::server {

struct HandlerContext {
  const CallOptions& options;
  const CatalogSet& catalogs;
  // For a stream's messages.
  batch::StreamOutput& output;
  // Asks for the memory that reading the request will take.
  std::function<absl::Status(int64_t bytes)> reserve;
  std::stop_token stop;
};

// What is left to do once a request has been read.
struct PreparedCall {
  std::string catalog_version;
  // The encoded response, or a stream's last message. It is called once, when
  // the sink has every result.
  std::function<std::string()> take_response;

  // The battles that making the answer has already played.
  batch::Totals played = {};

  // The rest is for a method that plays battles.
  std::shared_ptr<const batch::Plan> plan;
  std::shared_ptr<batch::Sink> sink;
  // The most memory that the sink and its outlet can come to take.
  int64_t sink_bytes = 0;
  // In place of a plan and a sink, for a job of another kind. It is expected to
  // play `expected_battles`, and to take `sink_bytes` in all.
  std::function<std::shared_ptr<batch::Job>(batch::Executor&, batch::JobHooks)>
      start;
  int64_t expected_battles = 0;
  // Optional. Called once the plan has been admitted.
  std::function<void()> begin;
  // Optional. Puts an error of the job into the method's own terms.
  std::function<absl::Status(absl::Status)> translate_error;
};

// For a method that has its response already.
PreparedCall WithResponse(const catalog::Catalog& catalog,
                          const google::protobuf::MessageLite& response);
PreparedCall WithResponse(const catalog::Catalog& catalog,
                          std::string encoded_response);

// What a request's `max_response_bytes` comes to.
int64_t ResponseLimit(uint64_t asked, const CallOptions& options);

// For a request that was within its limits and was admitted: only its response
// can still be past one.
absl::Status WithResponseLimit(int64_t limit, absl::Status status);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_PREPARED_CALL_H_
