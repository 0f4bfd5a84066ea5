// Chooses how long a refused client should wait before it retries.

#ifndef LANESIM_SERVICE_SERVER_CALLS_RETRY_DELAY_H_
#define LANESIM_SERVICE_SERVER_CALLS_RETRY_DELAY_H_

#include <atomic>

namespace lanesim::server {

// Returns 10 to 20 ms for a live call, and 250 to 500 ms for any other. The
// value varies because gRPC's retries wait exactly this long, and clients that
// were refused together should not return together. Thread-safe.
inline int RetryDelayMs(bool live) {
  static std::atomic<unsigned> refusals = 0;
  const int least = live ? 10 : 250;
  return least + static_cast<int>(++refusals * 97 % least);
}

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_RETRY_DELAY_H_
