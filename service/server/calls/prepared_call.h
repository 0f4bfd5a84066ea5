// The input and the output of a method's handler. handler.h has the handlers.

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
  // A streaming method sends all messages but its last here.
  batch::StreamOutput& output;
  // Reserves the memory that parsing the request will take, or fails if the
  // server is busy.
  std::function<absl::Status(int64_t bytes)> reserve;
  std::stop_token stop;
};

// What is left for the Call to do once its request has been handled. With
// neither `plan` nor `start`, the response is ready. Otherwise the Call first
// runs a job.
struct PreparedCall {
  std::string catalog_version;
  // Returns the encoded response, or a stream's last message. It is called
  // once, after the job, if any, has succeeded.
  std::function<std::string()> take_response;

  // The battles that the handler itself has already played, for the metrics.
  batch::Totals played = {};

  // The battles to play, and the sink that encodes their results.
  std::shared_ptr<const batch::Plan> plan;
  std::shared_ptr<batch::Sink> sink;
  // The most memory that the sink and its output may take.
  int64_t sink_bytes = 0;
  // Starts a job that has no plan or sink, as Odds and SimulateRuns need. That
  // job is estimated to play `expected_battles`, and to take `sink_bytes` in
  // all.
  std::function<std::shared_ptr<batch::Job>(batch::Executor&, batch::JobHooks)>
      start;
  int64_t expected_battles = 0;
  // If set, this is called after admission and before the job starts.
  std::function<void()> begin;
  // If set, this converts the job's error to the one that the client sees.
  std::function<absl::Status(absl::Status)> translate_error;
};

// These return a PreparedCall whose response is ready.
PreparedCall WithResponse(const catalog::Catalog& catalog,
                          const google::protobuf::MessageLite& response);
PreparedCall WithResponse(const catalog::Catalog& catalog,
                          std::string encoded_response);

// Returns the limit on a response's size. `asked` is the request's
// `max_response_bytes`, where 0 selects the default.
int64_t ResponseLimit(uint64_t asked, const CallOptions& options);

// Marks a ResourceExhausted as "response too large" by adding that reason
// and net::kResponseLimitTrailer, unless it has a retry trailer. Use it only
// once the request itself is known to be within its limits.
absl::Status WithResponseLimit(int64_t limit, absl::Status status);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_PREPARED_CALL_H_
