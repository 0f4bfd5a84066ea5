#include "sim/batch/response_encoder.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/io/coded_stream.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/result.pb.h"
#include "sim/base/fiber/containers.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/text/fault_message.h"
#include "sim/base/text/field_error.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/result.h"
#include "sim/replay/result_enums.h"

namespace lanesim::batch {
namespace {

// Writes the fields of a small message in the wire format. Field numbers must
// be below 16, so that a tag is one byte.
class WireFields {
 public:
  WireFields() = default;
  WireFields(const WireFields&) = delete;

  // Zero is left out, as in proto3. `value` must not be negative.
  void Number(int field, int64_t value) {
    if (value != 0) Tagged(field << 3, value);
  }
  // Writes the tag and length of a message whose bytes the caller adds.
  void Header(int field, size_t size) { Tagged(field << 3 | 2, size); }
  void Message(int field, const WireFields& message) {
    const std::string_view inner = message.bytes();
    Header(field, inner.size());
    std::memcpy(end_, inner.data(), inner.size());
    end_ += inner.size();
  }

  std::string_view bytes() const {
    return {reinterpret_cast<const char*>(buffer_.data()),
            static_cast<size_t>(end_ - buffer_.data())};
  }

 private:
  void Tagged(int tag, uint64_t value) {
    *end_ = static_cast<uint8_t>(tag);
    end_ = google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(
        value, end_ + 1);
  }

  // The largest message is a battle with units. Each of its numbers and headers
  // takes at most 11 bytes, and a unit has four.
  std::array<uint8_t, 11 * (8 + 4 * 2 * engine::kMaxPlacements)> buffer_;
  uint8_t* end_ = buffer_.data();
};

void AddSide(int field, int64_t hp, std::span<const engine::UnitResult> units,
             WireFields& battle) {
  WireFields side;
  side.Number(v1::SideResult::kHpFieldNumber, hp);
  for (const engine::UnitResult& result : units) {
    WireFields unit;
    unit.Number(v1::UnitResult::kHpFieldNumber, result.hp);
    unit.Number(v1::UnitResult::kAttacksFieldNumber, result.attacks);
    unit.Number(v1::UnitResult::kDamageDealtFieldNumber, result.damage_dealt);
    side.Message(v1::SideResult::kUnitsFieldNumber, unit);
  }
  battle.Message(field, side);
}

std::string EmptyResponse(const Plan& plan) {
  v1::BatchSimulateResponse response;
  response.set_catalog_version(plan.catalog().version());
  response.set_rules_version(engine::kRulesVersion);
  return response.SerializeAsString();
}

// Protobuf writes this field after the results.
std::string BaseVersionField(const Plan& plan) {
  v1::BatchSimulateResponse response;
  response.set_base_catalog_version(plan.base_version());
  return response.SerializeAsString();
}

// The smallest field is a tag and a one-byte number or length.
constexpr int64_t kMinFieldBytes = 2;
// A result has at least its own header, and either one count or an error.
constexpr int64_t kMinTotalsBytes = 2 * kMinFieldBytes;

// Returns a lower bound on the size of a matchup's result.
int64_t MinResultBytes(const Plan& plan, const Matchup& matchup) {
  if (plan.detail() == Detail::kTotals || !plan.CanPlay(matchup))
    return kMinTotalsBytes;
  const auto [a, b] = plan.PairingOf(matchup).lineups;
  // A battle has its own header, an outcome, an end reason and two sides.
  int64_t fields = 5;
  const int placements = a->placement_count() + b->placement_count();
  if (plan.detail() >= Detail::kUnits) fields += placements;
  // A replay's first and last states each have five fields for a unit: its
  // header, id, side, stars and lane.
  if (plan.detail() == Detail::kReplay) fields += 2 * 5 * placements;
  return kMinTotalsBytes +
         (matchup.end_step - matchup.first_step) * fields * kMinFieldBytes;
}

absl::Status CheckResponseBytes(int64_t bytes, int64_t max_bytes) {
  if (bytes <= max_bytes) return absl::OkStatus();
  return text::WithReason(
      v1::REASON_RESPONSE_TOO_LARGE,
      absl::ResourceExhaustedError(
          absl::StrCat("the response needs at least ", bytes,
                       " bytes and may hold ", max_bytes,
                       "; ask for less detail, such as DETAIL_TOTALS, use "
                       "StreamBatch, or raise "
                       "max_response_bytes as far as the server allows")));
}

}  // namespace

void AppendBattle(int field, const engine::BattleResult& result,
                  const UnitResults& units, std::string_view replay,
                  std::string& out) {
  using Proto = v1::BattleResult;
  WireFields battle;
  battle.Number(Proto::kOutcomeFieldNumber, replay::ToProto(result.outcome));
  battle.Number(Proto::kEndReasonFieldNumber,
                replay::ToProto(result.end_reason));
  battle.Number(Proto::kDurationMsFieldNumber, result.duration_ms);
  AddSide(Proto::kSideAFieldNumber, result.hp[engine::kSideA],
          units[engine::kSideA], battle);
  AddSide(Proto::kSideBFieldNumber, result.hp[engine::kSideB],
          units[engine::kSideB], battle);
  if (!replay.empty()) battle.Header(Proto::kReplayFieldNumber, replay.size());
  WireFields header;
  header.Header(field, battle.bytes().size() + replay.size());
  fiber::Append(out, header.bytes());
  fiber::Append(out, battle.bytes());
  if (!replay.empty()) fiber::Append(out, replay);
}

ResponseEncoder::ResponseEncoder(const Plan& plan, int64_t max_bytes)
    : max_bytes_(max_bytes),
      empty_(EmptyResponse(plan)),
      base_version_(BaseVersionField(plan)),
      response_(empty_) {}

absl::Status ResponseEncoder::CheckSize(const Plan& plan, int64_t max_bytes) {
  int64_t bytes = std::ssize(EmptyResponse(plan) + BaseVersionField(plan));
  const Steps steps = plan.steps();
  // A hundred million pairs would take long to add up.
  constexpr int64_t kMaxMatchupsToAddUp = 1 << 21;
  const int64_t matchups = std::min(plan.matchup_count(), kMaxMatchupsToAddUp);
  Matchup matchup;
  fiber::PauseCounter pause(4096);
  for (int64_t i = 0; i < matchups; ++i) {
    pause.Step();
    matchup = i == 0 ? plan.MatchupAt(steps.begin) : plan.NextMatchup(matchup);
    bytes += MinResultBytes(plan, matchup);
  }
  bytes +=
      std::min(plan.matchup_count() - matchups, max_bytes) * kMinTotalsBytes;
  return CheckResponseBytes(bytes, max_bytes);
}

int64_t ResponseEncoder::MostBytes(const Plan& plan, int64_t max_bytes) {
  if (plan.detail() == Detail::kReplay) return max_bytes;
  // An error is longer than any totals.
  const int64_t per_matchup =
      plan.battle_count() == plan.steps().size() ? 40 : 1400;
  const int64_t per_battle =
      std::array{0, 40, 600}[static_cast<size_t>(plan.detail())];
  return std::min(max_bytes,
                  std::ssize(EmptyResponse(plan) + BaseVersionField(plan)) +
                      per_matchup * std::min(plan.matchup_count(), max_bytes) +
                      per_battle * std::min(plan.battle_count(), max_bytes));
}

void ResponseEncoder::OnBattle(const engine::BattleResult& result,
                               const UnitResults& units) {
  AppendBattle(v1::MatchupResult::kBattlesFieldNumber, result, units,
               std::exchange(replay_, {}), battles_);
}

void ResponseEncoder::OnMatchup(const Totals& totals) {
  using Proto = v1::MatchupResult;
  WireFields numbers;
  numbers.Number(Proto::kWinsAFieldNumber, totals.wins_a);
  numbers.Number(Proto::kWinsBFieldNumber, totals.wins_b);
  numbers.Number(Proto::kDrawsFieldNumber, totals.draws);
  numbers.Number(Proto::kTotalDurationMsFieldNumber, totals.duration_ms);
  WireFields header;
  header.Header(v1::BatchSimulateResponse::kResultsFieldNumber,
                numbers.bytes().size() + battles_.size());
  fiber::Append(response_, header.bytes());
  fiber::Append(response_, numbers.bytes());
  fiber::Append(response_, battles_);
  battles_.clear();
}

void ResponseEncoder::OnError(const absl::Status& error) {
  // Concatenated messages parse as one, with their results in order.
  v1::BatchSimulateResponse piece;
  v1::MatchupError& message = *piece.add_results()->mutable_error();
  message.set_code(error.raw_code());
  text::WriteFault(error, message);
  fiber::Append(response_, piece.SerializeAsString());
}

absl::Status ResponseEncoder::Flush() {
  return CheckResponseBytes(
      std::ssize(response_) + std::ssize(battles_) + std::ssize(base_version_),
      max_bytes_);
}

std::string ResponseEncoder::Take() {
  fiber::Append(response_, base_version_);
  return TakeWithoutBase();
}

}  // namespace lanesim::batch
