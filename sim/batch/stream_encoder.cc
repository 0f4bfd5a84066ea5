#include "sim/batch/stream_encoder.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace lanesim::batch {
namespace {

// A message holds at most kSplitAtBytes and one more battle with an inline
// replay, which keeps it under gRPC's default limit of 4 MiB.
constexpr int64_t kMessageBytes = 256 << 10;
constexpr int64_t kSplitAtBytes = 1 << 20;
constexpr size_t kMaxInlineReplayBytes = 2 << 20;

// This bounds the work that a broken stream loses, since flushes are about a
// millisecond apart.
constexpr int kFlushesPerMessage = 64;

}  // namespace

StreamEncoder::StreamEncoder(const Plan& plan, StreamOutput& output)
    : output_(output),
      results_(plan, std::numeric_limits<int64_t>::max()),
      base_version_(plan.base_version()),
      start_(plan.PositionOf(plan.steps().begin)),
      next_(start_),
      end_(plan.PositionOf(plan.steps().end)) {}

void StreamEncoder::Begin() { output_.Send(EndMessage()); }

std::string StreamEncoder::Take() {
  SplitMatchup();
  // `next_` falls short of `end_` if the range ends inside an unplayable
  // matchup.
  next_ = end_;
  return EndMessage();
}

void StreamEncoder::OnReplay(std::string_view serialized) {
  if (serialized.size() <= kMaxInlineReplayBytes) {
    MakeRoomForBattle();
    results_.OnReplay(serialized);
    return;
  }
  SplitMatchup();
  if (has_results_) output_.Send(EndMessage());
  for (size_t at = 0; at < serialized.size(); at += kSplitAtBytes) {
    v1::StreamBatchResponse part;
    part.mutable_replay_part()->assign(serialized.substr(at, kSplitAtBytes));
    output_.Send(EndMessage() + part.SerializeAsString());
  }
}

void StreamEncoder::OnBattle(const engine::BattleResult& result,
                             const UnitResults& units) {
  MakeRoomForBattle();
  results_.OnBattle(result, units);
  seen_.Add(result.outcome, result.duration_ms);
}

void StreamEncoder::OnMatchup(const Totals& totals) {
  results_.OnMatchup(totals - split_off_);
  EndMatchup();
}

void StreamEncoder::OnError(const absl::Status& error) {
  results_.OnError(error);
  EndMatchup();
}

absl::Status StreamEncoder::Flush() {
  if (++flushes_ < kFlushesPerMessage) return absl::OkStatus();
  if (!has_results_) SplitMatchup();
  if (has_results_) output_.Send(EndMessage());
  return absl::OkStatus();
}

void StreamEncoder::EndMatchup() {
  seen_ = split_off_ = {};
  next_.set_matchup(next_.matchup() + 1);
  next_.set_battle(0);
  has_results_ = true;
  if (results_.ended_bytes() >= kMessageBytes) output_.Send(EndMessage());
}

void StreamEncoder::SplitMatchup() {
  const Totals piece = seen_ - split_off_;
  if (piece.battles() == 0) return;
  results_.OnMatchup(piece);
  split_off_ = seen_;
  next_.set_battle(next_.battle() + piece.battles());
  has_results_ = true;
}

void StreamEncoder::MakeRoomForBattle() {
  if (results_.ended_bytes() + results_.open_bytes() < kSplitAtBytes) return;
  SplitMatchup();
  output_.Send(EndMessage());
}

std::string StreamEncoder::EndMessage() {
  // The message's first three fields are those of a BatchSimulateResponse, and
  // serialized messages that are joined read as one.
  static_assert(int{v1::StreamBatchResponse::kResultsFieldNumber} ==
                v1::BatchSimulateResponse::kResultsFieldNumber);
  std::string message = results_.TakeWithoutBase();
  v1::StreamBatchResponse positions;
  *positions.mutable_start() = start_;
  *positions.mutable_next() = start_ = next_;
  positions.set_base_catalog_version(base_version_);
  positions.AppendToString(&message);
  has_results_ = false;
  flushes_ = 0;
  return message;
}

}  // namespace lanesim::batch
