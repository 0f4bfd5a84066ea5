#include "service/client/stream_reader.h"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/wire_format_lite.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/replay/format.h"

namespace lanesim::client {
namespace {

// All of a message but its results.
struct Envelope {
  bool Parse(const std::string& message) {
    using Format = ::google::protobuf::internal::WireFormatLite;
    google::protobuf::io::CodedInputStream input(
        reinterpret_cast<const uint8_t*>(message.data()),
        static_cast<int>(message.size()));
    std::string kept;
    while (input.BytesUntilLimit() > 0) {
      const int from = input.CurrentPosition();
      const uint32_t tag = input.ReadTag();
      if (!Format::SkipField(&input, tag)) return false;
      if (Format::GetTagFieldNumber(tag) ==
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

absl::Status BadAnswer(const std::string& how) {
  return absl::InternalError("a server's answer is wrong: " + how);
}

absl::StatusOr<Piece> StreamReader::Read(std::string message) {
  Envelope envelope;
  if (!envelope.Parse(message)) return BadAnswer("it is malformed");
  const v1::StreamBatchResponse& fields = envelope.fields;

  const Versions versions = {fields.catalog_version(), fields.rules_version()};
  if (versions.catalog.empty()) return BadAnswer("it names no catalog");
  if (!versions_.has_value()) versions_ = versions;
  if (versions != versions_) return BadAnswer("its versions change midway");

  const std::optional<int64_t> next = excerpt_.StepAt(fields.next());
  if (excerpt_.StepAt(fields.start()) != next_ || !next.has_value() ||
      *next < next_) {
    return BadAnswer("its positions do not follow on");
  }
  Piece piece = {.excerpt = excerpt_,
                 .steps = {std::exchange(next_, *next), *next}};
  if (piece.steps.size() > 0) {
    if (!fields.replay_part().empty()) {
      return BadAnswer("a part of a replay comes with results");
    }
    piece.message = std::move(message);
    piece.replay = std::exchange(replay_, {});
    return piece;
  }
  if (envelope.has_results) return BadAnswer("it has results of no battle");
  replay_ += fields.replay_part();
  if (std::ssize(replay_) > replay::kMaxBytes) {
    return BadAnswer("a replay is too large");
  }
  return piece;
}

}  // namespace lanesim::client
