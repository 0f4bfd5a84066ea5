#include "sim/catalog/deck_view.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "sim/base/text/utf8.h"
#include "sim/base/wire/wire_format.h"

namespace lanesim::catalog {
namespace {

template <typename Word>
Word LoadWord(std::string_view text, size_t at) {
  Word word = 0;
  std::memcpy(&word, text.data() + at, sizeof word);
  return word;
}

// Nearly every string is a short ASCII id. Words that overlap check one of
// those without a loop, whose end the processor would often mispredict.
bool IsShortAscii(std::string_view text) {
  const size_t size = text.size();
  if (size < 4 || size > 32) return false;
  uint64_t bits = 0;
  if (size < 8) {
    bits = LoadWord<uint32_t>(text, 0) | LoadWord<uint32_t>(text, size - 4);
  } else {
    const size_t last = size - 8;
    bits = LoadWord<uint64_t>(text, 0) | LoadWord<uint64_t>(text, last) |
           LoadWord<uint64_t>(text, std::min<size_t>(8, last)) |
           LoadWord<uint64_t>(text, std::min<size_t>(16, last));
  }
  return (bits & 0x8080808080808080) == 0;
}

// Each of the Take functions removes a value from the front of `bytes`, and
// returns false if it is malformed.
bool TakeDelimited(std::string_view& bytes, std::string_view& payload) {
  uint64_t size = 0;
  if (!wire::TakeVarint(bytes, size) || size > bytes.size()) return false;
  payload = std::string_view(bytes.begin(), size);
  bytes.remove_prefix(size);
  return true;
}

bool TakeString(std::string_view& bytes, std::string_view& text) {
  return TakeDelimited(bytes, text) &&
         (IsShortAscii(text) || text::IsUtf8(text));
}

bool TakeInt32(std::string_view& bytes, int32_t& number) {
  uint64_t value = 0;
  if (!wire::TakeVarint(bytes, value)) return false;
  number = static_cast<int32_t>(value);
  return true;
}

bool TakeElement(std::string_view& bytes, auto& list) {
  std::string_view payload;
  auto* const element = list.Add();
  return element != nullptr && TakeDelimited(bytes, payload) &&
         element->Read(payload);
}

// Removes `tag` if `bytes` starts with it. Every tag that a view knows is one
// byte long.
bool TakeTag(std::string_view& bytes, uint32_t tag) {
  if (bytes.empty() || static_cast<uint8_t>(bytes.front()) != tag) return false;
  bytes.remove_prefix(1);
  return true;
}

// These take the field of that number if it comes next. They return false only
// if it is malformed.
bool TakeField(std::string_view& bytes, int number, std::string_view& text) {
  return !TakeTag(bytes, wire::DelimitedTag(number)) || TakeString(bytes, text);
}
bool TakeField(std::string_view& bytes, int number, int32_t& value) {
  return !TakeTag(bytes, wire::VarintTag(number)) || TakeInt32(bytes, value);
}

// Calls `take` until `bytes` is empty, or it fails or takes nothing. One call
// is enough for fields in the order of their numbers, as libraries write them.
bool TakeAll(const std::string_view& bytes, auto take) {
  while (!bytes.empty()) {
    const size_t before = bytes.size();
    if (!take() || bytes.size() == before) return false;
  }
  return true;
}

// A deck of a run takes under 2 KiB. This limit bounds the time of one read,
// which cannot pause.
constexpr size_t kMaxViewedBytes = 16 << 10;

}  // namespace

[[gnu::flatten]] bool DeckView::Placement::Read(std::string_view bytes) {
  using Proto = v1::Placement;
  return TakeAll(bytes, [&] {
    return TakeField(bytes, Proto::kUnitFieldNumber, unit_) &&
           TakeField(bytes, Proto::kStarsFieldNumber, stars_) &&
           TakeField(bytes, Proto::kWeaponFieldNumber, weapon_) &&
           TakeField(bytes, Proto::kArmorFieldNumber, armor_) &&
           TakeField(bytes, Proto::kAccessoryFieldNumber, accessory_) &&
           TakeField(bytes, Proto::kBonusHpFieldNumber, bonus_hp_) &&
           TakeField(bytes, Proto::kBonusAttackFieldNumber, bonus_attack_);
  });
}

[[gnu::flatten]] bool DeckView::Perk::Read(std::string_view bytes) {
  return TakeAll(bytes, [&] {
    return TakeField(bytes, v1::DeckPerk::kPerkFieldNumber, perk_) &&
           TakeField(bytes, v1::DeckPerk::kLevelFieldNumber, level_);
  });
}

bool DeckView::Read(std::string_view bytes) {
  day_ = wins_ = 0;
  for (Lane* lane : {&front_, &mid_, &back_}) lane->Clear();
  artifacts_.Clear();
  perks_.Clear();
  return bytes.size() <= kMaxViewedBytes &&
         TakeAll(bytes, [&] { return ReadField(bytes); });
}

[[gnu::flatten]] bool DeckView::ReadField(std::string_view& bytes) {
  using Proto = v1::Deck;
  constexpr uint32_t kWeightTag =
      wire::VarintTag(Proto::kWeightFieldNumber) |
      static_cast<uint32_t>(wire::WireType::kFixed64);
  const uint32_t tag = static_cast<uint8_t>(bytes.front());
  bytes.remove_prefix(1);
  std::string_view unused;
  switch (tag) {
    case wire::DelimitedTag(Proto::kFrontFieldNumber):
      return TakeElement(bytes, front_);
    case wire::DelimitedTag(Proto::kMidFieldNumber):
      return TakeElement(bytes, mid_);
    case wire::DelimitedTag(Proto::kBackFieldNumber):
      return TakeElement(bytes, back_);
    case wire::DelimitedTag(Proto::kPerksFieldNumber):
      return TakeElement(bytes, perks_);
    case wire::DelimitedTag(Proto::kArtifactsFieldNumber): {
      std::string_view* const id = artifacts_.Add();
      return id != nullptr && TakeString(bytes, *id);
    }
    case wire::VarintTag(Proto::kDayFieldNumber):
      return TakeInt32(bytes, day_);
    case wire::VarintTag(Proto::kWinsFieldNumber):
      return TakeInt32(bytes, wins_);
    case wire::DelimitedTag(Proto::kNameFieldNumber):
    case wire::DelimitedTag(Proto::kPlayerFieldNumber):
      return TakeString(bytes, unused);
    case kWeightTag: {
      uint64_t size = 0;
      return wire::TakeValue(tag, bytes, size, unused);
    }
    default:
      return false;
  }
}

}  // namespace lanesim::catalog
