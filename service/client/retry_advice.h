// Tells a call that was too large from one that met a busy server. Both end
// with RESOURCE_EXHAUSTED.

#ifndef LANESIM_SERVICE_CLIENT_RETRY_ADVICE_H_
#define LANESIM_SERVICE_CLIENT_RETRY_ADVICE_H_

#include <chrono>
#include <optional>

namespace grpc {
class ClientContext;
class Status;
}  // namespace grpc

namespace lanesim::client {

struct RetryAdvice {
  // True only if the error says that the request or its response is past a
  // limit. gRPC and proxies that are short of memory say nothing of the kind.
  bool too_large = false;
  // How long the server asks the client to wait, if it says.
  std::optional<std::chrono::milliseconds> retry_after;
};

// Reads the status and the trailers of a call that has ended.
RetryAdvice RetryAdviceOf(const grpc::Status& status,
                          const grpc::ClientContext& context);

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_RETRY_ADVICE_H_
