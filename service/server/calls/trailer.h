// Attaches gRPC trailers to an absl::Status, as its payloads. The reactor sends
// them when the call ends with that status.

#ifndef LANESIM_SERVICE_SERVER_CALLS_TRAILER_H_
#define LANESIM_SERVICE_SERVER_CALLS_TRAILER_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "absl/strings/string_view.h"

namespace lanesim::server {

inline void SetTrailer(absl::Status& status, const char* key, int64_t value) {
  // The value goes through a string_view because clang and g++ mangle Cord's
  // constructor from a string differently, and Debian builds Abseil with g++.
  status.SetPayload(key, absl::Cord(absl::string_view(std::to_string(value))));
}

inline bool HasTrailer(const absl::Status& status, const char* key) {
  return status.GetPayload(key).has_value();
}

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_TRAILER_H_
