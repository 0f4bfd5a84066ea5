// Makes unary calls to one lanesim server, over plaintext gRPC. For a batch of
// any size, see service/client/remote_batch.h.

#ifndef LANESIM_TESTS_SUPPORT_UNARY_CLIENT_H_
#define LANESIM_TESTS_SUPPORT_UNARY_CLIENT_H_

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"

namespace lanesim::support {

// A client connects at its first call, and never through an HTTP proxy. It is
// thread-safe.
class UnaryClient {
 public:
  // `target` is HOST:PORT. If it is malformed, calls return InvalidArgument.
  explicit UnaryClient(const std::string& target);
  ~UnaryClient();

  // Waits for the response, however large. Returns Unavailable, naming the
  // target, if the server cannot be reached. Other errors are the server's.
  absl::StatusOr<v1::BatchSimulateResponse> BatchSimulate(
      const v1::BatchSimulateRequest& request);

 private:
  struct Connection;

  absl::StatusOr<std::unique_ptr<Connection>> connection_;
};

}  // namespace lanesim::support

#endif  // LANESIM_TESTS_SUPPORT_UNARY_CLIENT_H_
