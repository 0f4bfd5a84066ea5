#include "sim/catalog/ids.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/placements.h"

namespace lanesim::catalog {
namespace {

template <typename Entries>
void AddInOrder(const Entries& entries, IdTable& table) {
  for (int i = 0; i < entries.size(); ++i) table.Add(entries[i].id(), i);
}

template <typename Word>
Word WordAt(std::string_view text, size_t at) {
  Word word = 0;
  std::memcpy(&word, text.data() + at, sizeof word);
  return word;
}

// Hashes every byte, a word at a time. The last word may overlap the one before
// it. The high half of the result is the well-mixed one.
[[gnu::always_inline]] inline uint64_t HashOfId(std::string_view id) {
  uint64_t hash = id.size();
  const auto add = [&hash](uint64_t word) {
    hash = (std::rotl(hash, 32) ^ word) * 0x9E3779B97F4A7C15;
  };
  if (id.size() >= 8) {
    for (size_t at = 0; at + 8 < id.size(); at += 8)
      add(WordAt<uint64_t>(id, at));
    add(WordAt<uint64_t>(id, id.size() - 8));
  } else if (id.size() >= 4) {
    add(WordAt<uint32_t>(id, 0));
    add(WordAt<uint32_t>(id, id.size() - 4));
  } else {
    for (const unsigned char byte : id) add(byte);
  }
  // This carries the last word's high bytes into the rest.
  add(0);
  return hash;
}

// Compares a word at a time, which for so few bytes is quicker than a call.
[[gnu::always_inline]] inline bool SameId(std::string_view a,
                                          std::string_view b) {
  if (a.size() != b.size()) return false;
  if (a.size() < 8) return a == b;
  const size_t last = a.size() - 8;
  uint64_t difference = WordAt<uint64_t>(a, last) ^ WordAt<uint64_t>(b, last);
  for (size_t at = 0; at < last; at += 8)
    difference |= WordAt<uint64_t>(a, at) ^ WordAt<uint64_t>(b, at);
  return difference == 0;
}

}  // namespace

bool IsWellFormedId(std::string_view id) {
  return !id.empty() && std::ranges::all_of(id, [](unsigned char c) {
    return absl::ascii_islower(c) || absl::ascii_isdigit(c) || c == '_';
  });
}

[[gnu::always_inline]] inline size_t IdTable::PositionOf(
    std::string_view id) const {
  const size_t mask = slots_.size() - 1;
  size_t position = HashOfId(id) >> 32 & mask;
  while (slots_[position].index != engine::kNone &&
         !SameId(slots_[position].id, id))
    position = (position + 1) & mask;
  return position;
}

int32_t IdTable::Find(std::string_view id) const {
  return slots_[PositionOf(id)].index;
}

void IdTable::Add(const std::string& id, int32_t index) {
  constexpr size_t kLeastSlotsPerId = 4;
  if (Find(id) != engine::kNone) return;
  ids_.push_back(id);
  if (const size_t needed = kLeastSlotsPerId * ids_.size();
      slots_.size() < needed) {
    const std::vector<Slot> old =
        std::exchange(slots_, std::vector<Slot>(std::bit_ceil(needed)));
    for (const Slot& slot : old) {
      if (slot.index != engine::kNone) slots_[PositionOf(slot.id)] = slot;
    }
  }
  slots_[PositionOf(id)] = {id, index};
}

std::string IdTable::Unknown(std::string_view id) const {
  return absl::StrCat(
      "unknown ", noun_, " ", text::Quote(id),
      ids_.empty() ? "; the catalog has none" : text::DidYouMean(id, ids_));
}

Ids::Ids(const v1::Catalog& catalog) {
  std::vector<const v1::Status*> sorted(catalog.statuses().pointer_begin(),
                                        catalog.statuses().pointer_end());
  std::ranges::sort(sorted, {}, &v1::Status::id);
  int32_t rank = 0;
  for (const v1::Status* status : sorted) statuses.Add(status->id(), rank++);

  for (int i = 0; i < catalog.equipment_size(); ++i) {
    const v1::Equipment& item = catalog.equipment(i);
    if (item.slot() >= v1::SLOT_WEAPON && item.slot() <= v1::SLOT_ACCESSORY)
      equipment[SlotIndexOf(item)].Add(item.id(), i);
  }
  AddInOrder(catalog.units(), units);
  AddInOrder(catalog.artifacts(), artifacts);
  AddInOrder(catalog.synergies(), synergies);
  AddInOrder(catalog.terrain(), terrain);
  AddInOrder(catalog.orders(), orders);
  AddInOrder(catalog.perks(), perks);
  AddInOrder(catalog.monsters(), monsters);
  AddInOrder(catalog.quests(), quests);
}

}  // namespace lanesim::catalog
