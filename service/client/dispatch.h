// Plays one batch over many StreamBatch calls at once, and puts their results
// back in order. The network and the clock come from a StreamTransport, so that
// tests can replace them. remote_batch.h supplies the real ones.
//
// The batch is a sequence of steps, one for each battle (StepMap). While the
// StreamLimiter allows another stream, the dispatcher takes the next range of
// steps, as long as the StreamSizer suggests, and sends it as a SubBatch. A
// StreamReader turns that stream's messages into chunks of results. These wait
// in the ReorderBuffer until the ResultMerger can pass them to the sink in
// order. If a stream fails, its remaining steps go to a new stream, until the
// RetryPolicy gives up.

#ifndef LANESIM_SERVICE_CLIENT_DISPATCH_H_
#define LANESIM_SERVICE_CLIENT_DISPATCH_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/stream_reader.h"
#include "service/client/stream_transport.h"
#include "sim/batch/sink.h"
#include "sim/catalog/changes.h"

namespace lanesim::client {

// Tells a server how to make a catalog from one that it holds.
struct CatalogRecipe {
  std::string base_version;
  // Only runs need this.
  std::string base_economy_version;
  catalog::Changes changes;
  // The version that the changes must give.
  std::string version;
};

struct RemoteBatchOptions {
  // The batch fails after this long without a new result. Time spent in the
  // sink does not count. RetryPolicy has the default.
  std::optional<std::chrono::milliseconds> give_up_after;
  // If set, this replaces the request's `catalog_version` and
  // `catalog_changes`, and the servers must have this program's rules version.
  std::optional<CatalogRecipe> catalog;
  // The memory for results that arrive out of order. Each open stream may
  // exceed it by one message and one replay.
  int64_t max_waiting_bytes = 64 << 20;
  // If set, this is called once, before the first result.
  std::function<void(const ServerVersions&)> on_versions;
  // If set, this is called with the number of steps in each chunk of results as
  // it arrives, which may be before the sink gets them.
  std::function<void(int64_t steps)> on_progress;
};

// Gives `sink` the same results as a local job would, on the caller's thread. A
// slow sink slows the batch down; Sink::full is never called. The batch may
// have any size, because each stream is cut to fit the servers' limits.
//
// All results come from one catalog version and one rules version. The catalog
// is the one that the request pins, or else that of the first server to answer,
// and the rules are that server's. Servers with other versions are skipped.
//
// Returns Unavailable if no server is reached or `give_up_after` passes,
// FailedPrecondition if no server has the pinned catalog, and Internal if a
// server breaks the protocol. Any other error comes from the sink or from a
// server. Matchups in errors are numbered as in `request`.
absl::Status DispatchBatch(StreamTransport& transport,
                           const v1::BatchSimulateRequest& request,
                           batch::Sink& sink,
                           const RemoteBatchOptions& options);

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_DISPATCH_H_
