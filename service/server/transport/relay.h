// A proxy inside the server: it accepts a port's connections in gRPC's place,
// terminates TLS, and passes the bytes on to gRPC.
//
// This lets the server do what gRPC has no interface for: refuse one oversize
// request before it is buffered, stop accepting calls without cancelling any,
// and close the connection of a client that is no longer trusted.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_RELAY_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_RELAY_H_

#include <chrono>
#include <memory>

#include "absl/status/statusor.h"
#include "service/net/handles.h"
#include "service/server/transport/relay_options.h"

namespace lanesim::server {

// Each relay runs an event loop on its own thread.
class Relay {
 public:
  // Each connection takes this many file descriptors.
  static constexpr int kDescriptorsPerConnection = 3;

  // `listening` must be a non-blocking socket that already listens.
  static absl::StatusOr<std::unique_ptr<Relay>> Start(
      net::FileDescriptor listening, RelayOptions options);

  // The destructor calls Close with no grace, unless it has been called.
  virtual ~Relay() = default;

  // Stops accepting connections and calls. Returns when the open calls have
  // been answered, or when `grace` has passed and their connections have been
  // closed.
  virtual void Close(std::chrono::milliseconds grace) = 0;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_RELAY_H_
