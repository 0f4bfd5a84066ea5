// Follows the messages of one stream, and checks that each begins where the
// last one ended. Results stay encoded, and so small, until their turn comes.

#ifndef LANESIM_SERVICE_CLIENT_STREAM_READER_H_
#define LANESIM_SERVICE_CLIENT_STREAM_READER_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/client/sub_batch.h"
#include "sim/batch/steps.h"

namespace lanesim::client {

struct ServerVersions {
  friend bool operator==(const ServerVersions&,
                         const ServerVersions&) = default;

  std::string catalog;
  uint32_t rules = 0;
};

// The results of some steps, not yet checked.
struct ResultChunk {
  // About the memory that it takes.
  int64_t bytes() const {
    return int64_t{sizeof(ResultChunk)} + std::ssize(message) +
           std::ssize(replay);
  }

  // What the stream asked for.
  SubBatch sub_batch;
  batch::Steps steps;
  // A serialized v1::StreamBatchResponse.
  std::string message;
  // The first battle's replay, if that came in parts.
  std::string replay;
};

// The error for a server that breaks the protocol.
absl::Status ProtocolError(const std::string& how);

// Not thread-safe.
class StreamReader {
 public:
  explicit StreamReader(const SubBatch& sub_batch)
      : sub_batch_(sub_batch), next_(sub_batch.steps().begin) {}

  const SubBatch& sub_batch() const { return sub_batch_; }
  // Those of the first message, once it has come.
  const std::optional<ServerVersions>& versions() const { return versions_; }

  // Takes the next message. The piece has no steps if the message has none.
  absl::StatusOr<ResultChunk> Read(std::string message);

 private:
  SubBatch sub_batch_;
  int64_t next_;
  std::optional<ServerVersions> versions_;
  std::string replay_;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_STREAM_READER_H_
