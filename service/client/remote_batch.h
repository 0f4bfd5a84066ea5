// Plays a batch of any size on all the servers of a target.
//
//   absl::StatusOr<Target> target = ParseTarget("lanesim-headless:50051");
//   absl::Status status = RunRemote(*target, request, sink);

#ifndef LANESIM_SERVICE_CLIENT_REMOTE_BATCH_H_
#define LANESIM_SERVICE_CLIENT_REMOTE_BATCH_H_

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/dispatch.h"
#include "service/client/target.h"
#include "sim/batch/sink.h"

namespace lanesim::client {

// Spread, over gRPC's round robin. Each stream's request id is "batch-", a
// random name for this call, and the stream's number. Never goes through an
// HTTP proxy.
absl::Status RunRemote(const Target& target,
                       const v1::BatchSimulateRequest& request,
                       batch::Sink& sink,
                       const RemoteBatchOptions& options = {});

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_REMOTE_BATCH_H_
