// Tells whether a call that ended with RESOURCE_EXHAUSTED was too large or met
// a busy server. docs/clients.md gives the same rules as a table.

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
  // Whether the error says that the request or its response exceeds a limit.
  // Errors from gRPC or a proxy that is short of memory do not say so.
  bool too_large = false;
  // How long the server asks the client to wait, if it says.
  std::optional<std::chrono::milliseconds> retry_after;
};

// Reads the status and the trailers of a call that has ended.
RetryAdvice RetryAdviceOf(const grpc::Status& status,
                          const grpc::ClientContext& context);

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_RETRY_ADVICE_H_
