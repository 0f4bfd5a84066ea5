// A real server, over one gRPC connection, as the target of a load run.

#ifndef LANESIM_SERVICE_CLIENT_LOAD_CONNECTION_H_
#define LANESIM_SERVICE_CLIENT_LOAD_CONNECTION_H_

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "service/client/load_messages.h"
#include "service/client/load_target.h"
#include "service/client/target.h"

namespace lanesim::client {

// Not thread-safe. The destructor cancels the calls that are outstanding.
class LoadConnection : public LoadTarget {
 public:
  // Gives the encoded request of each call that is sent.
  using Requests = std::function<const std::string&()>;

  // Connects at the first call, and never through an HTTP proxy.
  static std::unique_ptr<LoadConnection> Open(const Target& server,
                                              LoadMethod method,
                                              Requests requests);

  // Gives up within a few seconds, with an Unavailable that names the server.
  virtual absl::StatusOr<v1::Catalog> GetCatalog() = 0;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_LOAD_CONNECTION_H_
