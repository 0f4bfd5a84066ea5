#include "sim/catalog/version.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "google/protobuf/text_format.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/text/digest.h"

namespace lanesim::catalog {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

// These fields do not affect battles. In this list and the next, a short name
// matches the field in any message, and a full name in only one.
constexpr auto kWithoutEffect = std::to_array<std::string_view>({
    "name",
    "name_ko",
    "origin",
    "lanesim.v1.Ability.id",
    "lanesim.v1.Artifact.category",
    "lanesim.v1.Artifact.rarity",
    "lanesim.v1.Catalog.account",
    "lanesim.v1.Catalog.economy",
    "lanesim.v1.Catalog.format_version",
    "lanesim.v1.Catalog.monsters",
    "lanesim.v1.Catalog.quests",
    "lanesim.v1.Catalog.stages",
    "lanesim.v1.Catalog.upgrades",
    "lanesim.v1.Perk.tags",
    "lanesim.v1.Perk.tier",
    "lanesim.v1.Equipment.rarity",
    "lanesim.v1.Unit.code",
    "lanesim.v1.Unit.playable",
});

// In these lists, neither the order nor repeated elements affect a battle.
constexpr auto kUnorderedLists = std::to_array<std::string_view>({
    "lanesim.v1.Ability.conditions",
    "lanesim.v1.Catalog.artifacts",
    "lanesim.v1.Catalog.equipment",
    "lanesim.v1.Catalog.orders",
    "lanesim.v1.Catalog.perks",
    "lanesim.v1.Catalog.statuses",
    "lanesim.v1.Catalog.terrain",
    "lanesim.v1.Catalog.units",
    "lanesim.v1.Filter.lanes",
    "lanesim.v1.Unit.tags",
});

template <typename Names>
bool IsListed(const FieldDescriptor& field, const Names& names) {
  return absl::c_linear_search(names, field.name()) ||
         absl::c_linear_search(names, field.full_name());
}

std::string CanonicalMessage(const Message& message);

// `index` is -1 for a field that is not a list.
std::string CanonicalValue(const Message& message, const FieldDescriptor& field,
                           int index) {
  const auto& reflection = *message.GetReflection();
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
    return CanonicalMessage(
        index < 0 ? reflection.GetMessage(message, &field)
                  : reflection.GetRepeatedMessage(message, &field, index));
  }
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    // The length prefix keeps text from being mistaken for structure.
    const std::string text =
        index < 0 ? reflection.GetString(message, &field)
                  : reflection.GetRepeatedString(message, &field, index);
    return absl::StrCat(text.size(), ":", text);
  }
  // This prints a decimal number, true or false, or an enum value's name.
  std::string text;
  google::protobuf::TextFormat::PrintFieldValueToString(message, &field, index,
                                                        &text);
  return text;
}

std::string CanonicalList(const Message& message,
                          const FieldDescriptor& field) {
  std::vector<std::string> values(
      message.GetReflection()->FieldSize(message, &field));
  int index = 0;
  for (std::string& value : values)
    value = CanonicalValue(message, field, index++);
  if (IsListed(field, kUnorderedLists)) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
  }
  return absl::StrCat("[", absl::StrJoin(values, ","), "]");
}

// Returns whether `value` means the same as leaving the field out.
bool EqualsDefault(const FieldDescriptor& field, const std::string& value) {
  if (field.name() == "chance_pct" || field.name() == "hp_at_most_pct")
    return value == "100";
  if (field.name() == "times" || field.name() == "every_nth")
    return value == "1";
  if (field.full_name() == "lanesim.v1.Filter.lanes")
    return value == "[LANE_BACK,LANE_FRONT,LANE_MID]";
  return value == "{}" && field.real_containing_oneof() == nullptr;
}

// Returns `{name=value,...}` for the fields that affect battles, sorted by
// name.
std::string CanonicalMessage(const Message& message) {
  fiber::MayPause();
  if (fiber::StopRequested()) return "";
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  std::vector<std::string> parts;
  for (const FieldDescriptor* field : fields) {
    if (!AffectsBattles(*field)) continue;
    const std::string value = field->is_repeated()
                                  ? CanonicalList(message, *field)
                                  : CanonicalValue(message, *field, -1);
    if (EqualsDefault(*field, value)) continue;
    parts.push_back(absl::StrCat(field->name(), "=", value));
  }
  std::ranges::sort(parts);
  return absl::StrCat("{", absl::StrJoin(parts, ","), "}");
}

}  // namespace

std::string Version(const v1::Catalog& catalog) {
  return text::Digest(CanonicalMessage(catalog));
}

std::string EconomyVersion(const v1::Catalog& catalog) {
  std::vector<std::string> parts = {CanonicalMessage(catalog.economy()),
                                    CanonicalMessage(catalog.account())};
  const auto add_each = [&](const char* kind, const auto& entries,
                            auto text_of) {
    for (const auto& entry : entries)
      parts.push_back(absl::StrCat(kind, " ", entry.id(), " ", text_of(entry)));
  };
  const auto rarity = [](const auto& entry) { return entry.rarity(); };
  add_each("monster", catalog.monsters(), CanonicalMessage);
  add_each("stage", catalog.stages(), CanonicalMessage);
  add_each("quest", catalog.quests(), CanonicalMessage);
  add_each("upgrade", catalog.upgrades(), CanonicalMessage);
  add_each("equipment", catalog.equipment(), rarity);
  add_each("artifact", catalog.artifacts(), rarity);
  // The tags' order can decide a unit's role, though battles ignore it.
  add_each("unit", catalog.units(), [](const v1::Unit& unit) {
    return absl::StrCat(unit.playable(), " ", absl::StrJoin(unit.tags(), ","));
  });
  add_each("perk", catalog.perks(), [](const v1::Perk& perk) {
    return absl::StrCat(perk.tier(), " ", absl::StrJoin(perk.tags(), ","));
  });
  std::sort(parts.begin() + 2, parts.end());
  return text::Digest(absl::StrJoin(parts, "\n"));
}

bool AffectsBattles(const FieldDescriptor& field) {
  return !IsListed(field, kWithoutEffect);
}

bool IsUnordered(const FieldDescriptor& list) {
  return IsListed(list, kUnorderedLists);
}

bool SameInBattle(const Message& a, const Message& b) {
  return a.SerializeAsString() == b.SerializeAsString() ||
         CanonicalMessage(a) == CanonicalMessage(b);
}

}  // namespace lanesim::catalog
