#include "service/server/screen.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/wire_format.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/engine/limits.h"

namespace lanesim::server {
namespace {

using ::google::protobuf::Descriptor;
using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::internal::WireFormat;
using Wire = ::google::protobuf::internal::WireFormatLite;

// What a field counts towards.
enum Tally : uint8_t { kDecks, kMatchups, kParts, kUncounted };
constexpr std::array kTallyNames = {"decks", "matchups",
                                    "placements, artifacts and other parts"};

// A message type, in the form that is quickest to walk. It is made from the
// descriptors, so it follows the .proto files.
struct Shape {
  const Descriptor* type = nullptr;  // Null for a field that is no message.
  Tally tally = kUncounted;
  uint32_t tag = 0;           // Of the field that holds it; 0 for a gap.
  std::vector<Shape> fields;  // By number.
};

Tally TallyOf(const FieldDescriptor& field) {
  if (field.message_type() == v1::Deck::descriptor()) return kDecks;
  if (field.message_type() == v1::Matchup::descriptor()) return kMatchups;
  return field.is_repeated() || field.message_type() != nullptr ? kParts
                                                                : kUncounted;
}

// No message of a request contains its own type, which bounds the recursion
// here and in Walk.
Shape ShapeOf(const Descriptor* type) {
  Shape shape = {.type = type};
  for (int i = 0; type != nullptr && i < type->field_count(); ++i) {
    const FieldDescriptor& field = *type->field(i);
    const size_t number = field.number();
    shape.fields.resize(std::max(shape.fields.size(), number + 1));
    shape.fields[number] = ShapeOf(field.message_type());
    shape.fields[number].tally = TallyOf(field);
    shape.fields[number].tag = WireFormat::MakeTag(&field);
  }
  return shape;
}

// Takes a varint off the front of `bytes`. False if there is none.
inline bool TakeVarint(std::string_view& bytes, uint64_t& value) {
  value = 0;
  for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const uint64_t byte = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) return true;
  }
  return false;
}

// Takes the value that follows `tag`, leaving any but a varint in `payload`.
inline bool TakeValue(uint32_t tag, std::string_view& bytes,
                      std::string_view& payload) {
  uint64_t size = 0;
  switch (Wire::GetTagWireType(tag)) {
    case Wire::WIRETYPE_VARINT:
      return TakeVarint(bytes, size);
    case Wire::WIRETYPE_LENGTH_DELIMITED:
      if (!TakeVarint(bytes, size)) return false;
      break;
    case Wire::WIRETYPE_FIXED64:
      size = Wire::kFixed64Size;
      break;
    case Wire::WIRETYPE_FIXED32:
      size = Wire::kFixed32Size;
      break;
    default:
      return false;
  }
  if (size > bytes.size()) return false;
  payload = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return true;
}

class Screen {
 public:
  explicit Screen(const batch::Limits& limits)
      : limits_{limits.max_decks, limits.max_matchups, MaxParts(limits)} {}

  // False at a fault, which is then in status().
  bool Walk(const Shape& message, std::string_view bytes) {
    while (!bytes.empty()) {
      uint64_t tag = 0;
      if (!TakeVarint(bytes, tag)) return Malformed(message);
      const uint64_t number = tag >> Wire::kTagTypeBits;
      if (number == 0) return Malformed(message);
      // To protobuf, a known number with another wire type is unknown too.
      if (number >= message.fields.size() ||
          message.fields[number].tag != tag) {
        return UnknownField(message, number);
      }
      const Shape& field = message.fields[number];
      std::string_view payload;
      if (!TakeValue(field.tag, bytes, payload)) return Malformed(message);
      if (field.tally == kUncounted) continue;
      if (++counts_[field.tally] > limits_[field.tally]) {
        return TooMany(field.tally);
      }
      if (field.type != nullptr && !Walk(field, payload)) return false;
    }
    return true;
  }

  const absl::Status& status() const { return status_; }

 private:
  [[gnu::cold]] bool Malformed(const Shape& message) {
    status_ = absl::InvalidArgumentError(absl::StrCat(
        "the request holds a malformed ", message.type->full_name()));
    return false;
  }

  [[gnu::cold]] bool UnknownField(const Shape& message, uint64_t number) {
    status_ = absl::InvalidArgumentError(absl::StrCat(
        "unknown field ", number, " in a ", message.type->full_name(),
        "; is the client newer than this server?"));
    return false;
  }

  [[gnu::cold]] bool TooMany(Tally tally) {
    status_ = absl::ResourceExhaustedError(absl::StrCat(
        "the request has more than ", limits_[tally], " ", kTallyNames[tally],
        ", the limit of one call; split it into several calls"));
    return false;
  }

  const std::array<int64_t, kUncounted> limits_;
  std::array<int64_t, kUncounted> counts_ = {};
  absl::Status status_;
};

}  // namespace

int64_t MaxParts(const batch::Limits& limits) {
  // Each placement may hold a custom unit.
  constexpr int64_t kPerDeck =
      int64_t{2} * engine::kMaxPlacements + engine::kMaxArtifacts;
  constexpr int64_t kSpare = 100'000;
  // No message holds more decks, and the product cannot overflow.
  constexpr int64_t kMostDecks = std::numeric_limits<int32_t>::max();
  return std::min(limits.max_decks, kMostDecks) * kPerDeck + kSpare;
}

absl::Status ScreenRequest(std::string_view bytes,
                           const batch::Limits& limits) {
  static const Shape* const kRequest =
      new Shape(ShapeOf(v1::BatchSimulateRequest::descriptor()));
  Screen screen(limits);
  return screen.Walk(*kRequest, bytes) ? absl::OkStatus() : screen.status();
}

}  // namespace lanesim::server
