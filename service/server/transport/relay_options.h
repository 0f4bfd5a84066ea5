// The limits and callbacks of a Relay.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_RELAY_OPTIONS_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_RELAY_OPTIONS_H_

#include <chrono>
#include <functional>
#include <memory>
#include <string_view>

#include "service/net/handles.h"
#include "service/server/reload/tls_store.h"
#include "service/server/transport/receive_budget.h"
#include "service/server/transport/refusal.h"

namespace lanesim::server {

// The callbacks run on the relay's thread, and must not block.
struct RelayOptions {
  // This is null for a plaintext port.
  std::shared_ptr<const TlsStore> tls{};
  ReceiveLimits limits{};
  int max_connections = 0;
  // How long a client may leave its socket unread. Values below 20 seconds are
  // raised to that.
  std::chrono::milliseconds stall_timeout{0};

  // Hands gRPC a non-blocking socket, to be served as a new connection.
  std::function<void(net::FileDescriptor)> serve{};
  std::function<void(std::string_view peer, const Refusal&)> on_refusal{};
  // The relay calls this with the cause when it closes a connection abnormally.
  std::function<void(std::string_view peer, std::string_view cause)> on_drop{};
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_RELAY_OPTIONS_H_
