#include "service/client/load_messages.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/wire_format_lite.h"
#include "lanesim/v1/batch.pb.h"

namespace lanesim::client {
namespace {

using ::google::protobuf::io::CodedInputStream;
using Wire = ::google::protobuf::internal::WireFormatLite;

constexpr uint32_t NumberTag(int field) {
  return Wire::MakeTag(field, Wire::WIRETYPE_VARINT);
}

constexpr uint32_t MessageTag(int field) {
  return Wire::MakeTag(field, Wire::WIRETYPE_LENGTH_DELIMITED);
}

// Adds one v1::MatchupResult, after its length, to `battles` and `error`. False
// for malformed bytes.
bool ScanResult(CodedInputStream& input, int64_t& battles,
                absl::Status& error) {
  using Result = v1::MatchupResult;
  int size = 0;
  if (!input.ReadVarintSizeAsInt(&size) || size > input.BytesUntilLimit()) {
    return false;
  }
  const CodedInputStream::Limit outer = input.PushLimit(size);
  while (const uint32_t tag = input.ReadTag()) {
    switch (tag) {
      case NumberTag(Result::kWinsAFieldNumber):
      case NumberTag(Result::kWinsBFieldNumber):
      case NumberTag(Result::kDrawsFieldNumber): {
        uint32_t count = 0;
        if (!input.ReadVarint32(&count)) return false;
        battles += count;
        break;
      }
      case MessageTag(Result::kErrorFieldNumber): {
        v1::MatchupError fault;
        if (!Wire::ReadMessage(&input, &fault)) return false;
        error.Update(absl::InvalidArgumentError(fault.message()));
        break;
      }
      default:
        if (!Wire::SkipField(&input, tag)) return false;
    }
  }
  return input.CheckEntireMessageConsumedAndPopLimit(outer);
}

}  // namespace

RequestMaker::RequestMaker(v1::BatchSimulateRequest pattern, uint64_t seed)
    : rest_(std::move(pattern)), random_(seed), next_seed_(seed) {
  v1::BatchSimulateRequest alone;
  alone.add_decks();
  for (v1::Deck& deck : *rest_.mutable_decks()) {
    *alone.mutable_decks(0) = std::move(deck);
    decks_.push_back({.bytes = alone.SerializeAsString()});
  }
  rest_.clear_decks();
}

const std::string& RequestMaker::Next() {
  ++request_;
  listed_ = 0;
  bytes_.clear();
  for (v1::Matchup& matchup : *rest_.mutable_matchups()) {
    matchup.set_deck_a(DrawDeck());
    matchup.set_deck_b(DrawDeck());
    matchup.set_seed(next_seed_);
    next_seed_ += std::max<uint32_t>(matchup.count(), 1);
  }
  rest_.AppendToString(&bytes_);
  return bytes_;
}

int RequestMaker::DrawDeck() {
  EncodedDeck& deck = decks_[random_() % decks_.size()];
  if (deck.request != request_) {
    deck.request = request_;
    deck.index = listed_++;
    bytes_ += deck.bytes;
  }
  return deck.index;
}

absl::StatusOr<int64_t> CountBattles(std::string_view response) {
  constexpr uint32_t kResultTag =
      MessageTag(v1::BatchSimulateResponse::kResultsFieldNumber);
  CodedInputStream input(reinterpret_cast<const uint8_t*>(response.data()),
                         static_cast<int>(response.size()));
  int64_t battles = 0;
  absl::Status error;
  while (input.BytesUntilLimit() > 0) {
    const uint32_t tag = input.ReadTag();
    if (!(tag == kResultTag ? ScanResult(input, battles, error)
                            : Wire::SkipField(&input, tag))) {
      return absl::InternalError("the response is malformed");
    }
  }
  if (!error.ok()) return error;
  return battles;
}

}  // namespace lanesim::client
