// Makes unary calls to one lanesim server, over plaintext gRPC. For a batch of
// any size, see remote_batch.h.

#ifndef LANESIM_SERVICE_CLIENT_CLIENT_H_
#define LANESIM_SERVICE_CLIENT_CLIENT_H_

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"

namespace lanesim::client {

// Connects at the first call, and never through an HTTP proxy. Thread-safe.
class Client {
 public:
  // `target` is HOST:PORT. A malformed one fails each call with
  // InvalidArgument.
  explicit Client(const std::string& target);
  ~Client();

  // Waits for the response, however large. Unavailable, naming the target, if
  // the server cannot be reached; otherwise an error is the server's own.
  absl::StatusOr<v1::BatchSimulateResponse> BatchSimulate(
      const v1::BatchSimulateRequest& request);

 private:
  struct Connection;

  absl::StatusOr<std::unique_ptr<Connection>> connection_;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_CLIENT_H_
