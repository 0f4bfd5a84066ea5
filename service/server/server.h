// The gRPC service (BattleService, health and reflection) and its /metrics
// page. docs/api.md and docs/operations.md describe them.
//
//   absl::StatusOr<std::unique_ptr<Server>> server =
//       Server::Start(Options(), catalog::BuiltIn());
//   ... wait for a signal ...
//   (*server)->Shutdown();

#ifndef LANESIM_SERVICE_SERVER_SERVER_H_
#define LANESIM_SERVICE_SERVER_SERVER_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "service/server/options.h"
#include "sim/catalog/catalog.h"

namespace lanesim::server {

struct ServerResources;

// A running server, on threads of its own. Thread-safe.
class Server {
 public:
  // Returns once all ports accept connections. InvalidArgument for a malformed
  // address or a limit out of range; Unavailable if a port cannot be opened.
  static absl::StatusOr<std::unique_ptr<Server>> Start(
      const Options& options, const ServerResources& resources);
  // With one catalog, in plaintext and without a log.
  static absl::StatusOr<std::unique_ptr<Server>> Start(
      const Options& options, std::shared_ptr<const catalog::Catalog> catalog);

  // Shuts down.
  virtual ~Server() = default;

  // HOST:PORT, with the real port where 0 was asked for.
  virtual const std::string& address() const = 0;
  virtual const std::string& metrics_address() const = 0;
  // Empty if there is no such port.
  virtual std::string health_address() const = 0;

  // Turns health to NOT_SERVING, takes calls for Options::shutdown_delay, lets
  // them run for Options::shutdown_grace, ends the rest as UNAVAILABLE and
  // closes the ports. Not for a signal handler to call.
  virtual void Shutdown() = 0;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_SERVER_H_
