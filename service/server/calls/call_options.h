// What one call may ask for, and how much a server takes on at once.

#ifndef LANESIM_SERVICE_SERVER_CALLS_CALL_OPTIONS_H_
#define LANESIM_SERVICE_SERVER_CALLS_CALL_OPTIONS_H_

#include <chrono>
#include <cstdint>

#include "sim/batch/limits.h"

namespace lanesim::server {

struct Capacity {
  int64_t live_calls_per_thread = 64;
  // For bulk calls, and again for calls that have moved.
  int64_t bulk_calls_per_thread = 16;
  // The battles that accepted calls have still to play.
  int64_t queued_battles = 1'000'000'000;
  // For requests, plans and results, by estimate.
  int64_t memory_bytes = 1 << 30;
};

struct CallOptions {
  batch::Limits limits;
  // The cap on a request's own `max_response_bytes`.
  int64_t max_response_bytes = 64 << 20;
  Capacity capacity;
  // A call is cancelled if its caller takes this long to read one message.
  std::chrono::milliseconds stall_timeout = std::chrono::seconds(60);
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CALL_OPTIONS_H_
