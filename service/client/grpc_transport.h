// The real StreamTransport: a gRPC channel with round-robin load balancing.

#ifndef LANESIM_SERVICE_CLIENT_GRPC_TRANSPORT_H_
#define LANESIM_SERVICE_CLIENT_GRPC_TRANSPORT_H_

#include <memory>
#include <string>

#include "service/client/stream_transport.h"
#include "service/client/target.h"

namespace lanesim::client {

// Returns a transport whose calls go to `method`, such as
// "BattleService/StreamBatch". `target` must outlive it.
//
// Every call says that it is background work, and names the target's caller.
// Its request id is "batch-", a random name for this transport, and the call's
// number. The channel never uses an HTTP proxy.
std::unique_ptr<StreamTransport> OpenTransport(const Target& target,
                                               const std::string& method,
                                               int max_message_bytes);

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_GRPC_TRANSPORT_H_
