// Limits the open calls, and the bytes of incoming requests, that all the
// clients of one port together can make gRPC hold.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_RECEIVE_BUDGET_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_RECEIVE_BUDGET_H_

#include <chrono>
#include <cstdint>

#include "service/server/transport/fair_share.h"

namespace lanesim::server {

struct ReceiveLimits {
  // The size limit on one request message.
  int64_t message_bytes = 0;
  int64_t open_calls = 0;
  // These limit requests that are still arriving. Batches and other calls each
  // have `bytes_for_small_requests`, and the other calls also have room for
  // requests as large as a PvP step, so that batches cannot crowd out players.
  int64_t bytes_for_small_requests = 0;
  int64_t bytes_for_steps = 0;
  int64_t bytes_for_large_requests = 0;
};

// A request claims its whole size as soon as that is known, so that an accepted
// request has the memory to finish. Not thread-safe.
struct ReceiveBudget {
  static constexpr int64_t kMaxSmallBytes = 256 << 10;
  // A request has stalled if it takes longer than kStallTime to send another
  // kProgressBytes.
  static constexpr std::chrono::seconds kStallTime{1};
  static constexpr int64_t kProgressBytes = 256 << 10;
  // Each open reflection call occupies one of gRPC's threads.
  static constexpr int kMaxReflectionCalls = 32;

  explicit ReceiveBudget(const ReceiveLimits& limits)
      : max_message_bytes(limits.message_bytes),
        open_calls(limits.open_calls),
        small_requests(limits.bytes_for_small_requests, kStallTime),
        small_batches(limits.bytes_for_small_requests, kStallTime),
        steps(limits.bytes_for_steps, kStallTime),
        large_requests(limits.bytes_for_large_requests, kStallTime) {}

  const int64_t max_message_bytes;
  FairShare open_calls;
  FairShare reflection_calls{kMaxReflectionCalls, kStallTime};
  FairShare small_requests;
  FairShare small_batches;
  FairShare steps;
  FairShare large_requests;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_RECEIVE_BUDGET_H_
