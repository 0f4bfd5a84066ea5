// Follows the messages of one stream, and checks that each begins where the
// last one ended. Results stay encoded, and so small, until their turn comes.

#ifndef LANESIM_SERVICE_CLIENT_STREAM_READER_H_
#define LANESIM_SERVICE_CLIENT_STREAM_READER_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/client/excerpt.h"
#include "sim/batch/extent.h"

namespace lanesim::client {

struct Versions {
  friend bool operator==(const Versions&, const Versions&) = default;

  std::string catalog;
  uint32_t rules = 0;
};

// The results of some steps, not yet checked.
struct Piece {
  // About the memory that it takes.
  int64_t bytes() const {
    return int64_t{sizeof(Piece)} + std::ssize(message) + std::ssize(replay);
  }

  // What the stream asked for.
  Excerpt excerpt;
  batch::Steps steps;
  // A serialized v1::StreamBatchResponse.
  std::string message;
  // The first battle's replay, if that came in parts.
  std::string replay;
};

// The error for a server that breaks the protocol.
absl::Status BadAnswer(const std::string& how);

// Not thread-safe.
class StreamReader {
 public:
  explicit StreamReader(const Excerpt& excerpt)
      : excerpt_(excerpt), next_(excerpt.steps().begin) {}

  const Excerpt& excerpt() const { return excerpt_; }
  // Those of the first message, once it has come.
  const std::optional<Versions>& versions() const { return versions_; }

  // Takes the next message. The piece has no steps if the message has none.
  absl::StatusOr<Piece> Read(std::string message);

 private:
  Excerpt excerpt_;
  int64_t next_;
  std::optional<Versions> versions_;
  std::string replay_;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_STREAM_READER_H_
