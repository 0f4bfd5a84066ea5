// Plays a batch of any size on all the servers behind a target.
//
//   ASSIGN_OR_RETURN(const Target target, ParseTarget("lanesim:50051"));
//   RETURN_IF_ERROR(RunRemote(target, request, sink));

#ifndef LANESIM_SERVICE_CLIENT_REMOTE_BATCH_H_
#define LANESIM_SERVICE_CLIENT_REMOTE_BATCH_H_

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/dispatch.h"
#include "service/client/target.h"
#include "sim/batch/sink.h"

namespace lanesim::client {

// Runs DispatchBatch over gRPC. dispatch.h describes the results and errors,
// and grpc_transport.h the calls.
absl::Status RunRemote(const Target& target,
                       const v1::BatchSimulateRequest& request,
                       batch::Sink& sink,
                       const RemoteBatchOptions& options = {});

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_REMOTE_BATCH_H_
