// The limits on each call, and on how much work a server accepts at once.

#ifndef LANESIM_SERVICE_SERVER_CALLS_CALL_OPTIONS_H_
#define LANESIM_SERVICE_SERVER_CALLS_CALL_OPTIONS_H_

#include <chrono>
#include <cstdint>

#include "sim/batch/limits.h"

namespace lanesim::server {

struct Capacity {
  int64_t live_calls_per_thread = 64;
  // This limit applies to Tier::kBulk and, separately, to Tier::kMoved.
  int64_t bulk_calls_per_thread = 16;
  // The most battles that accepted calls may have left to play.
  int64_t queued_battles = 1'000'000'000;
  // The most memory that calls may reserve for requests, plans and results.
  // Reservations are estimates.
  int64_t memory_bytes = 1 << 30;
};

struct CallOptions {
  batch::Limits limits;
  // The cap on a request's own `max_response_bytes`.
  int64_t max_response_bytes = 64 << 20;
  // Whether a request with `catalog_changes` is refused.
  bool forbid_catalog_changes = false;
  Capacity capacity;
  // A call is cancelled if its client takes this long to read one message.
  std::chrono::milliseconds stall_timeout = std::chrono::seconds(60);
  // Whether responses stay plain even for clients that accept gzip.
  bool no_compression = false;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CALL_OPTIONS_H_
