// Turns the status of a failed call into what its client receives, which
// docs/headers.md describes. All functions are thread-safe.

#ifndef LANESIM_SERVICE_SERVER_CALLS_FAILURE_H_
#define LANESIM_SERVICE_SERVER_CALLS_FAILURE_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"

namespace lanesim::server {

inline constexpr size_t kMaxStatusMessageBytes = 1024;

// The most that a failure's message and details take together, as HTTP/2
// carries them. All of a call's trailers must fit into nginx's default buffer
// of 4 KiB, or the client sees another error.
inline constexpr size_t kMaxFailureBytes = 3000;

struct Failure {
  std::string message;
  // An encoded google.rpc.Status with the same code and message. It is empty if
  // the error has no reason, no field and no wait.
  std::string details;
  // The reason, and those of the status's payloads that are trailers.
  std::vector<std::pair<std::string_view, std::string>> trailers;
};

// A message that is too long is cut between two characters, and ends in "...".
Failure FailureOf(const absl::Status& error);

// Returns `message` as the trailer `grpc-message` carries it.
std::string PercentEncode(std::string_view message);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_FAILURE_H_
