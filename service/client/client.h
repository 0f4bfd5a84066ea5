// Calls a lanesim server over plaintext gRPC.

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

// Whether a call failed only because its response was too large, so that its
// matchups could be played in smaller calls.
bool IsResponseTooLarge(const absl::Status& status);

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_CLIENT_H_
