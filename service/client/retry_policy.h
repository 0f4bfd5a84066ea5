// Decides which failed streams are worth retrying, and when a remote batch that
// makes no progress gives up.

#ifndef LANESIM_SERVICE_CLIENT_RETRY_POLICY_H_
#define LANESIM_SERVICE_CLIENT_RETRY_POLICY_H_

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "service/client/stream_transport.h"

namespace grpc {
class ClientContext;
class Status;
}  // namespace grpc

namespace lanesim::client {

enum class FailureKind : uint8_t {
  // No server was reached, or the stream broke.
  kBroken,
  // A server or a proxy is overloaded. It may or may not say how long to wait.
  kBusy,
  // The server lacks the catalog, the rules or the method. Another server may
  // have them.
  kUnsuitable,
  // The stream asked for more than a server's limit.
  kTooLarge,
  // Every server would return the same error, so a retry cannot help.
  kFinal,
};

// Classifies a stream that ended with an error.
FailureKind ClassifyFailure(const StreamTransport::Event& end);

// Not thread-safe.
class RetryPolicy {
 public:
  using Time = StreamTransport::Time;

  // By default a batch may go this long without a result, or much longer while
  // servers keep asking it to wait, as they do to make room for other callers.
  static constexpr Time kDefaultLimit = std::chrono::minutes(2);
  static constexpr Time kLimitWhileBusy = std::chrono::hours(1);

  // `servers` names the servers in error messages. If set, `limit` replaces
  // both default limits.
  RetryPolicy(std::string servers, std::optional<Time> limit, Time now)
      : servers_(std::move(servers)), limit_(limit), since_(now) {}

  // These record that a server accepted a stream, that results arrived, and
  // that a stream failed.
  void Accepted() { reached_server_ = true; }
  void Progressed(Time now);
  void Failed(FailureKind kind, const absl::Status& error);
  // Records that a failure came with a time to wait.
  void AskedToWait(Time now) { asked_to_wait_ = now; }

  // Returns the batch's error if it is time to give up, and otherwise OK. Until
  // some server has accepted a stream or said that it is busy, the policy gives
  // up long before `limit`.
  absl::Status Check(Time now) const;

 private:
  const std::string servers_;
  const std::optional<Time> limit_;
  Time since_;
  bool reached_server_ = false;
  // These cover only the time since the last result.
  int64_t broken_ = 0;
  std::optional<Time> asked_to_wait_;
  absl::Status last_error_;
  absl::Status last_unsuitable_;
};

// Whether a call that ended with RESOURCE_EXHAUSTED was too large, or met a
// busy server. docs/clients.md gives the same rules as a table.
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

#endif  // LANESIM_SERVICE_CLIENT_RETRY_POLICY_H_
