// Reads the messages of one StreamBatch call, and checks that each begins where
// the previous one ended. The results stay encoded, which keeps them small,
// until ResultMerger delivers them.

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
  // The catalog's version before the batch's changes, if it has any.
  std::string base_catalog;
};

// The encoded results of a range of steps. They have not been validated yet.
struct ResultChunk {
  // Estimates the memory that the chunk takes.
  int64_t bytes() const {
    return int64_t{sizeof(ResultChunk)} + std::ssize(message) +
           std::ssize(replay);
  }

  // The sub-batch of the stream that sent these results.
  SubBatch sub_batch;
  batch::Steps steps;
  // A serialized v1::StreamBatchResponse.
  std::string message;
  // The first battle's replay, if the server sent it ahead in parts.
  std::string replay;
};

// Returns the Internal error for a server that breaks the protocol.
absl::Status ProtocolError(const std::string& how);

// Not thread-safe.
class StreamReader {
 public:
  explicit StreamReader(const SubBatch& sub_batch)
      : sub_batch_(sub_batch), next_(sub_batch.steps().begin) {}

  const SubBatch& sub_batch() const { return sub_batch_; }
  // The versions in the stream's first message, once that has arrived.
  const std::optional<ServerVersions>& versions() const { return versions_; }

  // Reads the next message. If it holds no results, the chunk has no steps.
  absl::StatusOr<ResultChunk> Read(std::string message);

 private:
  SubBatch sub_batch_;
  int64_t next_;
  std::optional<ServerVersions> versions_;
  std::string replay_;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_STREAM_READER_H_
