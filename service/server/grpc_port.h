// One gRPC port with its health service, and the bounds on its connections.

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

// It starts as SERVING. Thread-safe.
class GrpcPort {
 public:
  // Options::listen, with `services` and reflection. `log` and the services
  // must outlive it. Plaintext if `tls` is null. Both fail as Listen does.
  static absl::StatusOr<std::unique_ptr<GrpcPort>> OpenMain(
      const Options& options, std::shared_ptr<const TlsStore> tls,
      RelayLog& log, std::initializer_list<grpc::Service*> services);
  // Options::health_listen, in plaintext and with nothing but health.
  static absl::StatusOr<std::unique_ptr<GrpcPort>> OpenHealth(
      const Options& options, RelayLog& log);

  // Close it first.
  virtual ~GrpcPort() = default;

  // HOST:PORT, with the real port where 0 was asked for.
  virtual const std::string& address() const = 0;

  // Turns health to NOT_SERVING for good. Calls are still taken.
  virtual void FailHealth() = 0;

  // Takes no more calls. Those that come too late, and those that outlast
  // `grace`, end as UNAVAILABLE.
  virtual void Close(std::chrono::milliseconds grace) = 0;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_GRPC_PORT_H_
