#include "service/client/stream_reader.h"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/io/coded_stream.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/wire/wire_format.h"
#include "sim/replay/format.h"

namespace lanesim::client {
namespace {

// The fields of a StreamBatchResponse other than its results.
struct Envelope {
  bool Parse(const std::string& message) {
    google::protobuf::io::CodedInputStream input(
        reinterpret_cast<const uint8_t*>(message.data()),
        static_cast<int>(message.size()));
    std::string kept;
    while (input.BytesUntilLimit() > 0) {
      const int from = input.CurrentPosition();
      const uint32_t tag = input.ReadTag();
      if (!wire::SkipField(input, tag)) return false;
      if (wire::FieldNumberOf(tag) ==
          v1::StreamBatchResponse::kResultsFieldNumber) {
        has_results = true;
      } else {
        kept.append(message, from, input.CurrentPosition() - from);
      }
    }
    return fields.ParseFromString(kept);
  }

  v1::StreamBatchResponse fields;
  bool has_results = false;
};

}  // namespace

absl::Status ProtocolError(const std::string& how) {
  return absl::InternalError("a server's answer is wrong: " + how);
}

absl::StatusOr<ResultChunk> StreamReader::Read(std::string message) {
  Envelope envelope;
  if (!envelope.Parse(message)) return ProtocolError("it is malformed");
  const v1::StreamBatchResponse& fields = envelope.fields;

  const ServerVersions versions = {fields.catalog_version(),
                                   fields.rules_version(),
                                   fields.base_catalog_version()};
  if (versions.catalog.empty()) return ProtocolError("it names no catalog");
  if (!versions_.has_value()) versions_ = versions;
  if (versions != versions_) return ProtocolError("its versions change midway");

  const std::optional<int64_t> next = sub_batch_.StepAt(fields.next());
  if (sub_batch_.StepAt(fields.start()) != next_ || !next.has_value() ||
      *next < next_) {
    return ProtocolError("its positions do not follow on");
  }
  ResultChunk chunk = {.sub_batch = sub_batch_,
                       .steps = {std::exchange(next_, *next), *next}};
  if (chunk.steps.size() > 0) {
    if (!fields.replay_part().empty())
      return ProtocolError("a part of a replay comes with results");
    chunk.message = std::move(message);
    chunk.replay = std::exchange(replay_, {});
    return chunk;
  }
  if (envelope.has_results) return ProtocolError("it has results of no battle");
  replay_ += fields.replay_part();
  if (std::ssize(replay_) > replay::kMaxBytes)
    return ProtocolError("a replay is too large");
  return chunk;
}

}  // namespace lanesim::client
