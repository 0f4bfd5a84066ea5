// One gRPC port: a grpc::Server with its health service, behind a Relay that
// accepts the connections and enforces their limits.

#ifndef LANESIM_SERVICE_SERVER_GRPC_PORT_H_
#define LANESIM_SERVICE_SERVER_GRPC_PORT_H_

#include <chrono>
#include <initializer_list>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "service/server/options.h"
#include "service/server/relay_log.h"
#include "service/server/reload/tls_store.h"

namespace grpc {
class Service;
}  // namespace grpc

namespace lanesim::server {

// The port's health starts as SERVING. Thread-safe.
class GrpcPort {
 public:
  // Opens Options::listen with `services`, health and reflection, in plaintext
  // if `tls` is null. `log` and the services must outlive the port. This and
  // OpenHealth fail as Listen does (transport/listen_socket.h).
  static absl::StatusOr<std::unique_ptr<GrpcPort>> OpenMain(
      const Options& options, std::shared_ptr<const TlsStore> tls,
      RelayLog& log, std::initializer_list<grpc::Service*> services);
  // Opens Options::health_listen, which serves only health, in plaintext.
  static absl::StatusOr<std::unique_ptr<GrpcPort>> OpenHealth(
      const Options& options, RelayLog& log);

  // Call Close before destroying the port.
  virtual ~GrpcPort() = default;

  // Returns HOST:PORT, with the actual port if the options asked for 0.
  virtual const std::string& address() const = 0;

  // Sets health to NOT_SERVING permanently. Calls are still accepted.
  virtual void FailHealth() = 0;

  // Stops accepting calls, and waits up to `grace` for the open ones. Calls
  // that arrive later, or that outlast `grace`, end as UNAVAILABLE.
  virtual void Close(std::chrono::milliseconds grace) = 0;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_GRPC_PORT_H_
