// All that a load run sees of the world: a clock, and a server to call.

#ifndef LANESIM_SERVICE_LOAD_ENDPOINT_H_
#define LANESIM_SERVICE_LOAD_ENDPOINT_H_

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "service/load/histogram.h"

namespace lanesim::load {

// Used by one thread. Times are on the clock of Now(), which never goes back.
class Endpoint {
 public:
  struct CallResult {
    // What Send was given.
    Nanos due;
    Nanos sent;
    Nanos ended;
    // How many the call played, or why it failed.
    absl::StatusOr<int64_t> battles;
  };

  virtual ~Endpoint() = default;

  virtual Nanos Now() = 0;

  // Sends a call, and returns the time at which it left. It gets exactly one
  // answer, at the latest `deadline` after that.
  virtual Nanos Send(Nanos due, Nanos deadline) = 0;

  // The oldest answer not yet taken. Waits for one, but not past `until`.
  virtual std::optional<CallResult> Wait(Nanos until) = 0;

  // Has every outstanding call end soon.
  virtual void CancelAll() = 0;
};

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_ENDPOINT_H_
