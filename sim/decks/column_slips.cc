#include "sim/decks/column_slips.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "google/protobuf/descriptor.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/base/text/suggest.h"
#include "sim/decks/json_members.h"

namespace lanesim::decks {
namespace {

using ::google::protobuf::Descriptor;
using ::google::protobuf::FieldDescriptor;

// Backends use these words for columns of their own, although each is one
// letter away from a field's name.
constexpr auto kOrdinaryWords =
    std::to_array<std::string_view>({"played", "speed", "win"});

// Returns `name` in the singular and in lower case, without separators.
std::string StemOf(std::string_view name) {
  std::string stem;
  for (const char letter : name) {
    if (letter != '_' && letter != '-' && letter != ' ')
      stem += absl::ascii_tolower(letter);
  }
  if (stem.ends_with("ies")) return stem.replace(stem.size() - 3, 3, "y");
  if (stem.ends_with('s')) stem.pop_back();
  return stem;
}

// Returns whether `typed` is `known` with at most one slip of the fingers.
bool IsOneSlipFrom(std::string_view typed, std::string_view known) {
  // One changed letter turns a shorter name into another word, such as "bank".
  constexpr size_t kShortestChanged = 5;
  const bool is_long = known.size() >= kShortestChanged;
  const size_t same = std::ranges::mismatch(typed, known).in1 - typed.begin();
  typed.remove_prefix(same);
  known.remove_prefix(same);
  while (!typed.empty() && !known.empty() && typed.back() == known.back()) {
    typed.remove_suffix(1);
    known.remove_suffix(1);
  }
  if (typed.size() == 2 && known.size() == 2)
    return typed[0] == known[1] && typed[1] == known[0];
  // Another first letter makes another word, such as "id", "way" or "height".
  if (same == 0) return false;
  return typed.size() + known.size() <= 1 ||
         (is_long && typed.size() == 1 && known.size() == 1);
}

bool IsLane(const FieldDescriptor& field) {
  return field.message_type() == v1::Placement::descriptor();
}

}  // namespace

const FieldDescriptor* FieldMistypedAs(const Descriptor& type,
                                       std::string_view column) {
  // No field's name comes near this length.
  constexpr size_t kLongest = 64;
  if (column.size() > kLongest ||
      absl::c_linear_search(kOrdinaryWords,
                            absl::AsciiStrToLower(std::string(column)))) {
    return nullptr;
  }
  const std::string typed = StemOf(column);
  const FieldDescriptor* near = nullptr;
  for (int i = 0; i < type.field_count(); ++i) {
    const std::string known = StemOf(type.field(i)->name());
    if (typed == known) return type.field(i);
    if (near == nullptr && IsOneSlipFrom(typed, known)) near = type.field(i);
  }
  return near;
}

const FieldDescriptor* FieldResembling(const Descriptor& type,
                                       std::string_view column) {
  std::vector<std::string_view> names;
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    if (IsLane(field) || (&type == v1::Placement::descriptor() &&
                          field.type() == FieldDescriptor::TYPE_INT32)) {
      names.push_back(field.name());
    }
  }
  const std::optional<std::string_view> name =
      text::FindSuggestion(column, names);
  return name ? type.FindFieldByName(std::string(*name)) : nullptr;
}

bool ValueFits(const FieldDescriptor& field, std::string_view value) {
  return IsLane(field) ? ListsObjectsWith(value, {"unit", "custom"})
                       : absl::ascii_isdigit(value.front());
}

}  // namespace lanesim::decks
