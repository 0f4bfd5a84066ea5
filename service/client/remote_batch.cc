#include "service/client/remote_batch.h"

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/dispatch.h"
#include "service/client/grpc_transport.h"
#include "service/client/target.h"
#include "sim/batch/sink.h"

namespace lanesim::client {

absl::Status RunRemote(const Target& target,
                       const v1::BatchSimulateRequest& request,
                       batch::Sink& sink, const RemoteBatchOptions& options) {
  constexpr int kMaxMessageBytes = 4 << 20;
  return DispatchBatch(
      *OpenTransport(target, "BattleService/StreamBatch", kMaxMessageBytes),
      request, sink, options);
}

}  // namespace lanesim::client
