// The server behind `lanesim serve`: the three services, health,
// reflection and the /metrics page. docs/api.md and docs/operations.md describe
// them from the outside.
//
//   ASSIGN_OR_RETURN(auto server, Server::Start({}, catalog::BuiltIn()));
//   ... wait for a signal ...
//   server->Shutdown();
//
// To follow a call through the server, read these headers in order:
//
//   transport/relay.h           accepts the connection and terminates TLS
//   transport/request_filter.h  refuses a request that gRPC must not buffer
//   calls/services.h            gets the request from gRPC, as raw bytes
//   calls/call_reactor.h        adapts gRPC's callback API to a Call
//   calls/call.h                admits the call, and runs it on a thread pool
//   calls/handler.h             parses the request, and does the method's work

#ifndef LANESIM_SERVICE_SERVER_SERVER_H_
#define LANESIM_SERVICE_SERVER_SERVER_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "service/server/options.h"
#include "sim/catalog/catalog.h"

namespace lanesim::server {

struct ServerResources;

// A running server, which has its own threads. Thread-safe.
class Server {
 public:
  // Returns once all ports accept connections. Fails with InvalidArgument for a
  // malformed address or a limit out of range, and with Unavailable if a port
  // cannot be opened.
  static absl::StatusOr<std::unique_ptr<Server>> Start(
      const Options& options, const ServerResources& resources);
  // Starts a plaintext server with one fixed catalog and no log.
  static absl::StatusOr<std::unique_ptr<Server>> Start(
      const Options& options, std::shared_ptr<const catalog::Catalog> catalog);

  // The destructor calls Shutdown.
  virtual ~Server() = default;

  // These return HOST:PORT, with the actual port if the options asked for 0.
  virtual const std::string& address() const = 0;
  virtual const std::string& metrics_address() const = 0;
  // Returns an empty string if there is no separate health port.
  virtual std::string health_address() const = 0;

  // Sets health to NOT_SERVING, keeps accepting calls for
  // Options::shutdown_delay, and lets them run for up to
  // Options::shutdown_grace. It then ends the remaining calls as UNAVAILABLE
  // and closes the ports. Do not call it from a signal handler.
  virtual void Shutdown() = 0;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_SERVER_H_
