// Parses a request at a bounded cost in time and memory.
//
// The reader first scans the bytes (request_scan.h), refuses a batch that
// exceeds a limit, and reserves the memory that the message and its plan will
// take. Only then does it parse.

#ifndef LANESIM_SERVICE_SERVER_CALLS_REQUEST_READER_H_
#define LANESIM_SERVICE_SERVER_CALLS_REQUEST_READER_H_

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/arena.h"
#include "google/protobuf/message_lite.h"
#include "service/server/calls/method.h"
#include "sim/base/compat/protobuf.h"
#include "sim/batch/limits.h"

namespace lanesim::server {

// The reader owns the messages that New returns. Not thread-safe.
class RequestReader {
 public:
  RequestReader(const batch::Limits& limits,
                std::function<absl::Status(int64_t)> reserve,
                std::stop_token stop);

  template <typename Message>
  Message& New() {
    return *compat::NewOnArena<Message>(&arena_);
  }

  // Parses `bytes` into `request`, which must have the method's request type.
  // If a replay has a newer format or newer rules than this release knows, only
  // those two version fields are filled in.
  absl::Status Read(Method method, std::string_view bytes,
                    google::protobuf::MessageLite& request);

 private:
  absl::Status Parse(std::string_view bytes,
                     google::protobuf::MessageLite& request) const;

  const batch::Limits limits_;
  const std::function<absl::Status(int64_t)> reserve_;
  const std::stop_token stop_;
  google::protobuf::Arena arena_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_REQUEST_READER_H_
