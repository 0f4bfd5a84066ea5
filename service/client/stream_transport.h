// All that a spread batch sees of the world: a clock, and StreamBatch calls
// that go to servers of somebody else's choosing.

#ifndef LANESIM_SERVICE_CLIENT_STREAM_TRANSPORT_H_
#define LANESIM_SERVICE_CLIENT_STREAM_TRANSPORT_H_

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"

namespace lanesim::client {

// Used by one thread. The destructor closes the streams that are open.
class StreamTransport {
 public:
  // A time on the clock of Now(), which never goes back, or a span.
  using Time = std::chrono::nanoseconds;

  // A stream's next message, or else its end.
  struct Event {
    int64_t stream = 0;
    // Tells the servers apart.
    std::string peer;
    // A serialized v1::StreamBatchResponse.
    std::optional<std::string> message;
    absl::Status status;
    // The server's hint, if it has one that allows a retry.
    std::optional<Time> retry_after;
    // Whether the error says that the request or its response is past a limit.
    bool too_large = false;
  };

  virtual ~StreamTransport() = default;

  // What messages call the servers.
  virtual std::string name() const = 0;

  virtual Time Now() = 0;

  // Returns the new stream's number, which no other has had.
  virtual int64_t Open(const v1::StreamBatchRequest& request) = 0;

  // Cancels a stream whose end has not been taken. It has no more events.
  virtual void Close(int64_t stream) = 0;

  // The next event of any stream. Waits for one, but not past `until`.
  virtual std::optional<Event> Wait(Time until) = 0;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_STREAM_TRANSPORT_H_
