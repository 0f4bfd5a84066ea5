// What the server knows about a call apart from its request, and what it tells
// the client about the call apart from its response.

#ifndef LANESIM_SERVICE_SERVER_CALLS_CALL_ORIGIN_H_
#define LANESIM_SERVICE_SERVER_CALLS_CALL_ORIGIN_H_

#include <chrono>
#include <string>

#include "absl/status/status.h"

namespace lanesim::server {

// Who made a call, according to its connection and its headers.
struct CallOrigin {
  // Calls with the same `caller` and `is_named` share one part of the server.
  // The text comes from the client, so escape it before showing it.
  std::string caller;
  // Whether `caller` is the name in a certificate or a header. If not, it is
  // the address and port that the connection comes from.
  bool is_named = false;
  // Whether the call has said that it can wait.
  bool is_background = false;
  // These two name the call in the log. `trace_id` may be empty.
  std::string request_id;
  std::string trace_id;
  // If this is not OK, a header is bad and the call ends with it at once.
  absl::Status fault;
};

// How a call's time in the server was divided.
struct CallTiming {
  // The time in which it waited for a thread, and none was working on it.
  std::chrono::duration<double> queued{};
  // The rest of the time from its request's arrival to its response.
  std::chrono::duration<double> spent{};
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CALL_ORIGIN_H_
