// The Endpoint that calls a real server, over one gRPC connection.

#ifndef LANESIM_SERVICE_LOAD_GRPC_ENDPOINT_H_
#define LANESIM_SERVICE_LOAD_GRPC_ENDPOINT_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "service/client/target.h"
#include "service/load/endpoint.h"
#include "service/load/traffic.h"

namespace lanesim::load {

// What the calls tell the server about their sender.
struct CallerOptions {
  // The name must be printable ASCII. If it is empty, none is sent.
  std::string name;
  bool background = false;
  bool accepts_gzip = false;
};

// Not thread-safe. The destructor cancels the calls that are outstanding.
class GrpcEndpoint : public Endpoint {
 public:
  // The endpoint connects at its first call, and never uses an HTTP proxy.
  static std::unique_ptr<GrpcEndpoint> Open(const client::Target& server,
                                            const CallerOptions& caller);

  // Sets what Send sends. Call it once, before the first Send.
  virtual void SetTraffic(std::unique_ptr<Traffic> traffic) = 0;

  // Fetches the server's current catalog, retrying while the server is busy.
  // After a few seconds it gives up with an Unavailable that names the server.
  virtual absl::StatusOr<v1::Catalog> GetCatalog() = 0;
};

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_GRPC_ENDPOINT_H_
