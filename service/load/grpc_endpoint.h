// The Endpoint that calls a real server, over one gRPC connection.

#ifndef LANESIM_SERVICE_LOAD_GRPC_ENDPOINT_H_
#define LANESIM_SERVICE_LOAD_GRPC_ENDPOINT_H_

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "service/client/target.h"
#include "service/load/endpoint.h"
#include "service/load/messages.h"

namespace lanesim::load {

// Not thread-safe. The destructor cancels the calls that are outstanding.
class GrpcEndpoint : public Endpoint {
 public:
  // Returns the encoded request for the next call.
  using Requests = std::function<const std::string&()>;

  // The endpoint connects at its first call, and never uses an HTTP proxy.
  static std::unique_ptr<GrpcEndpoint> Open(const client::Target& server,
                                            LoadMethod method,
                                            Requests requests);

  // Fetches the server's current catalog, retrying while the server is busy.
  // After a few seconds it gives up with an Unavailable that names the server.
  virtual absl::StatusOr<v1::Catalog> GetCatalog() = 0;
};

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_GRPC_ENDPOINT_H_
