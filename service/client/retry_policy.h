// Which failures of a stream are worth another try, and when a batch that gets
// nowhere gives up.

#ifndef LANESIM_SERVICE_CLIENT_RETRY_POLICY_H_
#define LANESIM_SERVICE_CLIENT_RETRY_POLICY_H_

#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "service/client/stream_transport.h"

namespace lanesim::client {

enum class FailureKind : uint8_t {
  // No server was reached, or the stream broke.
  kBroken,
  // A server or a proxy has no room now, whether or not it says for how long.
  kBusy,
  // The server lacks the catalog, the rules or the method. Another may not.
  kUnsuitable,
  // The stream asked for more than a server's limit.
  kTooLarge,
  // Any server would say the same.
  kFinal,
};

// Of a stream's end that is not OK.
FailureKind ClassifyFailure(const StreamTransport::Event& end);

// Not thread-safe.
class RetryPolicy {
 public:
  using Time = StreamTransport::Time;

  // `servers` is what errors call them.
  RetryPolicy(std::string servers, Time limit, Time now)
      : servers_(std::move(servers)), limit_(limit), since_(now) {}

  void Accepted() { reached_server_ = true; }
  void Progressed(Time now);
  void Failed(FailureKind kind, const absl::Status& error);

  // The batch's error, if it is time to give up. Until a server has accepted a
  // stream or said that it is busy, that is far sooner than the limit.
  absl::Status Check(Time now) const;

 private:
  const std::string servers_;
  const Time limit_;
  Time since_;
  bool reached_server_ = false;
  // The rest is about the time since the last progress.
  int64_t broken_ = 0;
  absl::Status last_error_;
  absl::Status last_unsuitable_;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_RETRY_POLICY_H_
