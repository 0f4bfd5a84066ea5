// Plays one batch over many streams at once, and puts their results back in
// order. It has no network and no clock of its own: remote_batch.h adds them.

#ifndef LANESIM_SERVICE_CLIENT_DISPATCH_H_
#define LANESIM_SERVICE_CLIENT_DISPATCH_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/stream_transport.h"
#include "sim/batch/sink.h"

namespace lanesim::client {

struct RemoteBatchOptions {
  // How long it goes on without a new result. Time in the sink does not count.
  std::chrono::milliseconds give_up_after = std::chrono::minutes(2);
  // For results that have come before their turn. Each open stream may pass it
  // by one message, and one replay.
  int64_t max_waiting_bytes = 64 << 20;
  // Called once, before the first result. Optional.
  std::function<void(const std::string& catalog_version,
                     uint32_t rules_version)>
      on_versions;
  // Told of each step once, as its result comes and so not in order. Optional.
  std::function<void(int64_t steps)> on_progress;
};

// Feeds `sink` what a job in the process would, on the caller's thread. A sink
// slows the batch by taking its time: `full` is not asked. The batch has no
// limit of its own, and each stream is cut to fit the servers' limits.
//
// Every result is of the catalog that the request pins, or else of the first
// answer's, and of the first answer's rules. Other servers are passed over.
//
// Fails with Unavailable if no server is reached or it gives up, with
// FailedPrecondition if no server has the request's pin, and with Internal if
// one breaks the protocol. Any other error is the sink's or a server's own,
// with the request's numbers for matchups.
absl::Status DispatchBatch(StreamTransport& transport,
                           const v1::BatchSimulateRequest& request,
                           batch::Sink& sink,
                           const RemoteBatchOptions& options);

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_DISPATCH_H_
