// The interface through which DispatchBatch and CallUnary read the clock, and
// make calls of one method. The implementation chooses the server for each
// call.

#ifndef LANESIM_SERVICE_CLIENT_STREAM_TRANSPORT_H_
#define LANESIM_SERVICE_CLIENT_STREAM_TRANSPORT_H_

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "google/protobuf/message_lite.h"

namespace lanesim::client {

// Not thread-safe. The destructor closes any streams that are still open.
class StreamTransport {
 public:
  // A duration, or a time on the monotonic clock of Now().
  using Time = std::chrono::nanoseconds;

  // A stream's next message or, if `message` is absent, its end with `status`.
  struct Event {
    int64_t stream = 0;
    // Identifies the server that sent the message.
    std::string peer;
    // A serialized response.
    std::optional<std::string> message;
    absl::Status status;
    // How long the server asks the client to wait before a retry, if it says.
    std::optional<Time> retry_after;
    // Whether the error says that the request or its response exceeds a limit.
    bool too_large = false;
  };

  virtual ~StreamTransport() = default;

  // Names the servers in error messages.
  virtual std::string name() const = 0;

  virtual Time Now() = 0;

  // Starts a call, and returns a unique number for its stream.
  virtual int64_t Open(const google::protobuf::MessageLite& request) = 0;

  // Cancels a stream whose end Wait has not returned yet. No more events are
  // reported for it.
  virtual void Close(int64_t stream) = 0;

  // Returns the next event of any stream, or nothing if none comes by `until`.
  virtual std::optional<Event> Wait(Time until) = 0;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_STREAM_TRANSPORT_H_
