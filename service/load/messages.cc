#include "service/load/messages.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/io/coded_stream.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/battle_service.pb.h"
#include "service/load/traffic.h"
#include "sim/base/text/field_error.h"
#include "sim/base/wire/wire_format.h"

namespace lanesim::load {
namespace {

using ::google::protobuf::io::CodedInputStream;
using wire::DelimitedTag;
using wire::VarintTag;
using wire::WriteVarintField;

// Every tag here is one byte long.
void AppendField(int field, const std::string& delimited, std::string& bytes) {
  bytes += static_cast<char>(DelimitedTag(field));
  bytes += delimited;
}

// Reads one length-prefixed v1::MatchupResult into `battles` and `error`.
// Returns false for malformed bytes.
bool ScanResult(CodedInputStream& input, int64_t& battles,
                absl::Status& error) {
  using Result = v1::MatchupResult;
  int size = 0;
  if (!input.ReadVarintSizeAsInt(&size) || size > input.BytesUntilLimit())
    return false;
  const CodedInputStream::Limit outer = input.PushLimit(size);
  while (const uint32_t tag = input.ReadTag()) {
    switch (tag) {
      case VarintTag(Result::kWinsAFieldNumber):
      case VarintTag(Result::kWinsBFieldNumber):
      case VarintTag(Result::kDrawsFieldNumber): {
        uint32_t count = 0;
        if (!input.ReadVarint32(&count)) return false;
        battles += count;
        break;
      }
      case DelimitedTag(Result::kErrorFieldNumber): {
        v1::MatchupError fault;
        if (!wire::ReadMessage(input, fault)) return false;
        absl::Status status = absl::InvalidArgumentError(fault.message());
        if (fault.reason() != v1::REASON_UNSPECIFIED)
          status = text::WithReason(fault.reason(), status);
        error.Update(status);
        break;
      }
      default:
        if (!wire::SkipField(input, tag)) return false;
    }
  }
  return input.CheckEntireMessageConsumedAndPopLimit(outer);
}

}  // namespace

BattleTraffic::BattleTraffic(CallKind kind, v1::BatchSimulateRequest pattern,
                             uint64_t seed)
    : kind_(kind), random_(seed), next_seed_(seed) {
  v1::BatchSimulateRequest alone;
  alone.add_decks();
  for (v1::Deck& deck : *pattern.mutable_decks()) {
    alone.mutable_decks(0)->Swap(&deck);
    decks_.push_back({.bytes = alone.SerializeAsString().substr(1)});
  }
  for (const v1::Matchup& matchup : pattern.matchups())
    counts_.push_back(matchup.count());
  if (kind == CallKind::kSimulate) {
    v1::SimulateRequest rest;
    rest.set_detail(pattern.detail());
    rest.set_max_response_bytes(pattern.max_response_bytes());
    constant_ = rest.SerializeAsString();
  } else {
    pattern.clear_decks();
    pattern.clear_matchups();
    constant_ = pattern.SerializeAsString();
  }
}

Request BattleTraffic::Next() {
  // Protobuf takes a message's fields in any order.
  bytes_ = constant_;
  if (kind_ == CallKind::kSimulate) {
    AppendBattle();
  } else {
    AppendMatchups();
  }
  return {.kind = kind_, .bytes = bytes_};
}

absl::StatusOr<int64_t> BattleTraffic::Finish(
    int /*sender*/, const absl::StatusOr<std::string>& response) {
  if (!response.ok()) return response.status();
  if (kind_ == CallKind::kSimulate && !response->empty()) return 1;
  return CountBattles(*response);
}

void BattleTraffic::AppendBattle() {
  AppendField(v1::SimulateRequest::kDeckAFieldNumber, DrawDeck().bytes, bytes_);
  AppendField(v1::SimulateRequest::kDeckBFieldNumber, DrawDeck().bytes, bytes_);
  v1::SimulateRequest seed;
  seed.set_seed(next_seed_++);
  seed.AppendToString(&bytes_);
}

void BattleTraffic::AppendMatchups() {
  using Matchup = v1::Matchup;
  ++request_;
  listed_ = 0;
  // The field holds a tag, a one-byte length, and four numbers of up to 11
  // bytes each.
  std::array<uint8_t, 2 + 4 * 11> field = {
      DelimitedTag(v1::BatchSimulateRequest::kMatchupsFieldNumber)};
  uint8_t* const body = &field[2];
  for (const uint32_t count : counts_) {
    uint8_t* end = WriteVarintField(Matchup::kDeckAFieldNumber,
                                    ListDeck(DrawDeck()), body);
    end =
        WriteVarintField(Matchup::kDeckBFieldNumber, ListDeck(DrawDeck()), end);
    end = WriteVarintField(Matchup::kSeedFieldNumber, next_seed_, end);
    end = WriteVarintField(Matchup::kCountFieldNumber, count, end);
    field[1] = static_cast<uint8_t>(end - body);
    bytes_.append(reinterpret_cast<const char*>(field.data()),
                  end - field.data());
    next_seed_ += std::max<uint32_t>(count, 1);
  }
}

BattleTraffic::EncodedDeck& BattleTraffic::DrawDeck() {
  // Scaling is several times cheaper than a remainder.
  return decks_[(random_() >> 32) * decks_.size() >> 32];
}

int BattleTraffic::ListDeck(EncodedDeck& deck) {
  if (deck.request != request_) {
    deck.request = request_;
    deck.index = listed_++;
    AppendField(v1::BatchSimulateRequest::kDecksFieldNumber, deck.bytes,
                bytes_);
  }
  return deck.index;
}

absl::StatusOr<int64_t> CountBattles(std::string_view response) {
  constexpr uint32_t kResultTag =
      DelimitedTag(v1::BatchSimulateResponse::kResultsFieldNumber);
  CodedInputStream input(reinterpret_cast<const uint8_t*>(response.data()),
                         static_cast<int>(response.size()));
  int64_t battles = 0;
  absl::Status error;
  while (input.BytesUntilLimit() > 0) {
    const uint32_t tag = input.ReadTag();
    if (!(tag == kResultTag ? ScanResult(input, battles, error)
                            : wire::SkipField(input, tag))) {
      return absl::InternalError("the response is malformed");
    }
  }
  if (!error.ok()) return error;
  return battles;
}

}  // namespace lanesim::load
