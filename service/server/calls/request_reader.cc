#include "service/server/calls/request_reader.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "google/protobuf/io/zero_copy_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "lanesim/v1/verify.pb.h"
#include "service/server/calls/request_scan.h"
#include "service/server/calls/request_summary.h"
#include "sim/base/compat/protobuf.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/batch/own_rules.h"
#include "sim/batch/steps.h"
#include "sim/catalog/changes.h"
#include "sim/engine/limits.h"

namespace lanesim::server {
namespace {

// Blocks this small are reused by malloc, not mapped anew for each request.
google::protobuf::ArenaOptions SmallBlocks() {
  google::protobuf::ArenaOptions blocks;
  blocks.start_block_size = 4 << 10;
  blocks.max_block_size = 64 << 10;
  // A large request has a thousand blocks to free, so freeing may pause.
  blocks.block_alloc = [](size_t bytes) { return ::operator new(bytes); };
  blocks.block_dealloc = [](void* block, size_t /*bytes*/) {
    ::operator delete(block);
    fiber::MayPause();
  };
  return blocks;
}

// Estimates what matchups' own rules add, in the message and in the plan.
int64_t MemoryOfOwnRules(const RequestCounts& counts) {
  constexpr int64_t kBytesPerPairing = 16 << 10;
  return 110 * counts.rule_parts +
         1000 * std::min(counts.decks, 2 * counts.rule_parts) +
         std::min(kBytesPerPairing * counts.rule_parts,
                  batch::OwnRules::kMaxPreparedBytes);
}

// Estimates the memory that a request takes in all: as bytes, as a message, and
// as a plan or a replayed battle.
int64_t MemoryToRead(int64_t bytes, const RequestCounts& counts) {
  const int64_t placements =
      std::min(counts.parts, counts.decks * engine::kMaxPlacements);
  return 3 * bytes + 1000 * counts.decks + 400 * placements +
         250 * counts.parts + 100 * counts.matchups + 500 * counts.events +
         MemoryOfOwnRules(counts);
}

// An input stream that may pause between blocks, and ends early once a stop is
// requested.
class StoppableInput final : public google::protobuf::io::ZeroCopyInputStream {
 public:
  StoppableInput(std::string_view bytes, const std::stop_token& stop)
      : input_(bytes.data(), static_cast<int>(bytes.size()), kBlockBytes),
        stop_(stop) {}

  bool Next(const void** data, int* size) override {
    fiber::MayPause();
    return !stop_.stop_requested() && input_.Next(data, size);
  }
  void BackUp(int count) override { input_.BackUp(count); }
  bool Skip(int count) override { return input_.Skip(count); }
  int64_t ByteCount() const override { return input_.ByteCount(); }

 private:
  static constexpr int kBlockBytes = 16 << 10;

  google::protobuf::io::ArrayInputStream input_;
  const std::stop_token& stop_;
};

absl::Status MalformedRequest(absl::string_view message) {
  return text::WithReason(v1::REASON_MALFORMED_REQUEST,
                          absl::InvalidArgumentError(message));
}

// Checks the limit on battles, which the scan does not count, so that a large
// batch that exceeds it is refused before the costly parse of its decks. That
// gains nothing if the matchups are as costly to parse.
absl::Status CheckBattles(Method method, std::string_view bytes,
                          const RequestCounts& counts,
                          const batch::Limits& limits) {
  constexpr int64_t kCostlyParts = 100'000;
  if ((method != Method::kBatchSimulate && method != Method::kStreamBatch) ||
      counts.parts < kCostlyParts || counts.rule_parts >= kCostlyParts) {
    return absl::OkStatus();
  }
  constexpr int64_t kOtherFields = 100 + catalog::kMaxChanges;
  const std::optional<BatchSummary> summary = SummarizeBatch(
      method, bytes, counts.decks + counts.matchups + kOtherFields);
  if (!summary.has_value()) {
    return MalformedRequest(
        "the request is malformed, or gives a field many times");
  }
  return batch::StepsInRange(summary->rest.batch(), summary->decks,
                             batch::BatchRange::Of(summary->rest), limits)
      .status();
}

}  // namespace

RequestReader::RequestReader(const batch::Limits& limits,
                             std::function<absl::Status(int64_t)> reserve,
                             std::stop_token stop)
    : limits_(limits),
      reserve_(std::move(reserve)),
      stop_(std::move(stop)),
      arena_(SmallBlocks()) {}

absl::Status RequestReader::Read(Method method, std::string_view bytes,
                                 google::protobuf::MessageLite& request) {
  if (method == Method::kVerifyReplay) {
    ASSIGN_OR_RETURN(const ReplayVersions versions, FindReplayVersions(bytes));
    if (versions.newer()) {
      v1::VerifyReplayRequest known;
      known.mutable_replay()->set_format_version(versions.format);
      known.mutable_replay()->set_rules_version(versions.rules);
      request.CheckTypeAndMergeFrom(known);
      return absl::OkStatus();
    }
  }
  ASSIGN_OR_RETURN(const RequestCounts counts,
                   ScanRequest(method, bytes, limits_, stop_));
  RETURN_IF_ERROR(CheckBattles(method, bytes, counts, limits_));
  RETURN_IF_ERROR(reserve_(MemoryToRead(std::ssize(bytes), counts)));
  return Parse(bytes, request);
}

absl::Status RequestReader::Parse(
    std::string_view bytes, google::protobuf::MessageLite& request) const {
  // Protobuf would otherwise log a client's invalid UTF-8.
  const compat::LogSilencer silencer;
  StoppableInput input(bytes, stop_);
  const bool parsed = request.ParseFromZeroCopyStream(&input);
  // Input that was cut short may still parse, as a different request.
  if (stop_.stop_requested()) return absl::CancelledError("stopped");
  if (parsed) return absl::OkStatus();
  return MalformedRequest(
      "the request is malformed, or has a string that is not UTF-8");
}

}  // namespace lanesim::server
