#include "sim/audit/mechanics.h"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "lanesim/v1/catalog.pb.h"

namespace lanesim::audit {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// The fields of these messages are mechanics, and so are the values of these
// enums.
constexpr auto kMechanicMessages = std::to_array<std::string_view>(
    {"Ability", "Artifact", "Condition", "Effect", "EnergyPool", "Filter",
     "Modifiers", "Order", "Terrain", "Tick"});
constexpr auto kMechanicEnums =
    std::to_array<std::string_view>({"Action", "Count", "Trigger", "Who"});

// These fields are not mechanics. They only name something, hold other fields,
// or give a mechanic its number.
constexpr auto kPlainFields = std::to_array<std::string_view>(
    {"abilities", "amount", "at_least", "category", "cost", "duration_ms",
     "effects", "every_ms", "id", "lane", "name", "name_ko", "origin", "per",
     "rarity", "to", "unit"});

// These are only the parameters of trigger.low_hp, action.execute and
// action.status.
constexpr auto kParameters = std::to_array<std::string_view>(
    {"ability.hp_pct", "effect.hp_pct", "effect.status"});

bool IsListed(const auto& list, std::string_view name) {
  return std::ranges::find(list, name) != list.end();
}

// Turns "TRIGGER_TIMER" into "trigger.timer".
std::string EnumMechanic(absl::string_view value_name) {
  std::string name = absl::AsciiStrToLower(value_name);
  name[name.find('_')] = '.';
  return name;
}

bool HoldsMechanic(const FieldDescriptor& field) {
  return field.enum_type() != nullptr &&
         IsListed(kMechanicEnums, field.enum_type()->name());
}

// Returns how the mechanics among a message's fields are named. The fields of a
// pool add to the modifiers, and so share their names.
std::string PrefixOf(const std::string& holder) {
  if (holder == "Modifiers") return "modifier.";
  if (holder == "EnergyPool") return "modifier.energy_";
  return absl::AsciiStrToLower(holder) + ".";
}

void AddField(const FieldDescriptor& field, std::set<std::string>& names) {
  const std::string holder(field.containing_type()->name());
  if (!IsListed(kMechanicMessages, holder) ||
      IsListed(kPlainFields, field.name()))
    return;
  const std::string name = absl::StrCat(PrefixOf(holder), field.name());
  if (!IsListed(kParameters, name)) names.insert(name);
}

void AddPossible(const Descriptor& type, std::set<std::string>& names) {
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    if (HoldsMechanic(field)) {
      for (int value = 1; value < field.enum_type()->value_count(); ++value)
        names.insert(EnumMechanic(field.enum_type()->value(value)->name()));
      continue;
    }
    AddField(field, names);
    if (field.message_type() != nullptr)
      AddPossible(*field.message_type(), names);
  }
}

void AddUsed(const Message& message, std::set<std::string>& names) {
  const auto& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (HoldsMechanic(*field)) {
      names.insert(EnumMechanic(reflection.GetEnum(message, field)->name()));
      continue;
    }
    AddField(*field, names);
    if (field->message_type() == nullptr) continue;
    if (!field->is_repeated()) {
      AddUsed(reflection.GetMessage(message, field), names);
      continue;
    }
    for (int i = 0; i < reflection.FieldSize(message, field); ++i)
      AddUsed(reflection.GetRepeatedMessage(message, field, i), names);
  }
}

}  // namespace

std::set<std::string> AllMechanics() {
  std::set<std::string> names;
  AddPossible(*v1::Catalog::descriptor(), names);
  return names;
}

std::set<std::string> MechanicsOf(const Message& message) {
  std::set<std::string> names;
  AddUsed(message, names);
  return names;
}

}  // namespace lanesim::audit
