// How long a caller that was refused should wait before it tries again.

#ifndef LANESIM_SERVICE_SERVER_CALLS_RETRY_DELAY_H_
#define LANESIM_SERVICE_SERVER_CALLS_RETRY_DELAY_H_

#include <atomic>

namespace lanesim::server {

// Returns 10 to 20 for a live call, and 250 to 500 for any other. gRPC's
// retries wait for exactly this long, so callers that were refused together
// must not all be told the same. Thread-safe.
inline int RetryDelayMs(bool live) {
  static std::atomic<unsigned> refusals = 0;
  const int least = live ? 10 : 250;
  return least + static_cast<int>(++refusals * 97 % least);
}

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_RETRY_DELAY_H_
