// The interface through which the load generator reads the clock and calls a
// server.

#ifndef LANESIM_SERVICE_LOAD_ENDPOINT_H_
#define LANESIM_SERVICE_LOAD_ENDPOINT_H_

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "service/load/histogram.h"
#include "service/load/traffic.h"

namespace lanesim::load {

// Not thread-safe. All times are on the monotonic clock of Now().
class Endpoint {
 public:
  struct CallResult {
    // The time for which the call was scheduled, as passed to Send.
    Nanos due;
    Nanos sent;
    Nanos ended;
    // The number of battles that the call played, or its error, which has the
    // server's reason if it gave one.
    absl::StatusOr<int64_t> battles;
    CallKind kind = CallKind::kBatchSimulate;
    int64_t request_bytes = 0;
  };

  virtual ~Endpoint() = default;

  virtual Nanos Now() = 0;

  // Sends a call, and returns the time at which it was sent. The call gets
  // exactly one result, no more than `deadline` after that time.
  virtual Nanos Send(Nanos due, Nanos deadline) = 0;

  // Returns the oldest result not yet returned, or nothing if none comes by
  // `until`.
  virtual std::optional<CallResult> Wait(Nanos until) = 0;

  // Cancels every outstanding call. Wait still returns their results.
  virtual void CancelAll() = 0;
};

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_ENDPOINT_H_
