// Prepares the status that ends a failed call: its trailers, and the wait that
// it asks of the client. failure.h turns it into what the client receives.

#ifndef LANESIM_SERVICE_SERVER_CALLS_STATUS_DETAILS_H_
#define LANESIM_SERVICE_SERVER_CALLS_STATUS_DETAILS_H_

#include <atomic>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "absl/strings/string_view.h"

namespace lanesim::server {

// Attaches a gRPC trailer as a payload. The reactor sends it when the call
// ends.
inline void SetTrailer(absl::Status& status, const char* key, int64_t value) {
  // The value goes through a string_view because clang and g++ mangle Cord's
  // constructor from a string differently, and Debian builds Abseil with g++.
  status.SetPayload(key, absl::Cord(absl::string_view(std::to_string(value))));
}

inline bool HasTrailer(const absl::Status& status, const char* key) {
  return status.GetPayload(key).has_value();
}

// Returns 10 to 20 ms for a live call, and 250 to 500 ms for any other. The
// value varies because gRPC's retries wait exactly this long, and clients that
// were refused together should not return together. Thread-safe.
inline int RetryDelayMs(bool live) {
  static std::atomic<unsigned> refusals = 0;
  const int least = live ? 10 : 250;
  return least + static_cast<int>(++refusals * 97 % least);
}

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_STATUS_DETAILS_H_
