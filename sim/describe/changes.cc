#include "sim/describe/changes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/reflection.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/version.h"
#include "sim/describe/ability.h"
#include "sim/describe/phrases.h"

namespace lanesim::describe {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

// Returns what people call a field. That is its name without the unit, except
// for the fields listed here.
std::string FieldLabel(const FieldDescriptor& field) {
  constexpr auto kLabels =
      std::to_array<std::pair<std::string_view, const char*>>({
          {"at_least", "threshold"},
          {"every_ms", "period"},
          {"interval_ms", "attack interval"},
          {"interval_pct", "attack interval"},
          {"max_copies", "copies that count"},
          {"max_units", "most units in a lane"},
          {"name_ko", "Korean name"},
          {"once_per_energy", "energy for each repeat"},
          {"pct", "bonus"},
          {"pve_win", "PvE win"},
          {"pvp_loss", "PvP loss"},
          {"pvp_win", "PvP win"},
      });
  for (const auto& [name, label] : kLabels) {
    if (name == field.name()) return label;
  }
  return absl::StrReplaceAll(field.name(), {{"_ms", ""},
                                            {"_pcts", " percents"},
                                            {"_pct", ""},
                                            {"hp", "HP"},
                                            {"_", " "}});
}

bool IsNumber(const FieldDescriptor& field) {
  return field.cpp_type() == FieldDescriptor::CPPTYPE_INT32;
}

// Returns whether the field is a limit that 0 lifts, and is 0.
bool IsLiftedLimit(const Message& message, const FieldDescriptor& field) {
  return (field.name() == "max_copies" ||
          field.containing_type() == v1::LaneRules::descriptor()) &&
         !message.GetReflection()->HasField(message, &field);
}

std::string ListValue(const Message& message, const FieldDescriptor& field) {
  const auto& reflection = *message.GetReflection();
  std::vector<std::string> values;
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_INT32) {
    const auto numbers =
        reflection.GetRepeatedFieldRef<int32_t>(message, &field);
    return numbers.empty() ? "none" : absl::StrJoin(numbers, ", ");
  }
  values.reserve(reflection.FieldSize(message, &field));
  for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
    values.push_back(
        field.enum_type() == nullptr
            ? text::Escape(reflection.GetRepeatedString(message, &field, i))
            : EnumWord(*field.enum_type(),
                       reflection.GetRepeatedEnumValue(message, &field, i)));
  }
  if (catalog::IsUnordered(field)) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
  }
  return values.empty() ? "none" : absl::StrJoin(values, ", ");
}

std::string FieldValue(const Message& message, const FieldDescriptor& field) {
  const auto& reflection = *message.GetReflection();
  if (field.is_repeated()) return ListValue(message, field);
  if (IsLiftedLimit(message, field)) return "no limit";
  const bool is_set = reflection.HasField(message, &field);
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL)
    return is_set ? "yes" : "no";
  if (IsNumber(field) && (is_set || !field.has_presence()))
    return QuantityText(field, reflection.GetInt32(message, &field));
  if (!is_set) return "none";
  if (field.enum_type() != nullptr)
    return EnumWord(*field.enum_type(),
                    reflection.GetEnumValue(message, &field));
  return absl::StrCat("\"", text::Escape(reflection.GetString(message, &field)),
                      "\"");
}

constexpr auto kForDisplay = std::to_array<std::string_view>(
    {"category", "code", "name", "name_ko", "origin"});

Change FieldChange(const Message& before, const Message& after,
                   const FieldDescriptor& field) {
  Change change = {
      .key = std::string(field.name()),
      .label = FieldLabel(field),
      .before = FieldValue(before, field),
      .after = FieldValue(after, field),
      .affects_battles = catalog::AffectsBattles(field),
      .display_only = absl::c_linear_search(kForDisplay, field.name())};
  if (IsNumber(field) && !field.is_repeated() &&
      !change.before.ends_with('%') && change.after != "none" &&
      !IsLiftedLimit(after, field)) {
    const double from = before.GetReflection()->GetInt32(before, &field);
    const double to = after.GetReflection()->GetInt32(after, &field);
    if (from > 0) change.percent = 100 * (to - from) / from;
  }
  return change;
}

// Moves `changes` to the end of `all`, with `label` before each one's own.
void Gather(std::vector<Change> changes, const std::string& label,
            std::vector<Change>& all) {
  for (Change& change : changes) {
    change.label.insert(0, label);
    all.push_back(std::move(change));
  }
}

// Compares the numbers of an ability, and of the effects and conditions that
// kept their places. Other changes show in the ability's description.
std::vector<Change> NumberChanges(const v1::Ability& before,
                                  const v1::Ability& after,
                                  const std::string& key) {
  std::vector<Change> changes = FieldChanges(before, after, key);
  const auto compare = [&](const char* list, const auto& from, const auto& to) {
    for (int i = 0; from.size() == to.size() && i < from.size(); ++i) {
      Gather(
          FieldChanges(from[i], to[i], absl::StrCat(key, ".", list, "s.", i)),
          from.size() == 1 ? "" : absl::StrCat(list, " ", i + 1, " "), changes);
    }
  };
  compare("condition", before.conditions(), after.conditions());
  compare("effect", before.effects(), after.effects());
  const auto is_figure = [](const std::string& value) {
    return value.find_first_of("-0123456789") == 0;
  };
  std::erase_if(changes, [&](const Change& change) {
    return !is_figure(change.before) || !is_figure(change.after);
  });
  return changes;
}

// Either ability may be null.
void CompareAbility(const v1::Ability* before, const v1::Ability* after,
                    const catalog::CatalogEntry& entry,
                    std::vector<Change>& changes) {
  const std::string& id = (after == nullptr ? before : after)->id();
  const std::string key = absl::StrCat(entry.Key(), ".abilities.", id);
  const std::string label = "ability " + id;
  if (before != nullptr && after != nullptr) {
    if (before->id() != id) {
      changes.push_back({.key = key + ".id",
                         .label = "ability's id",
                         .before = before->id(),
                         .after = id,
                         .affects_battles = false,
                         .display_only = true});
    }
    if (catalog::SameInBattle(*before, *after)) return;
    Gather(NumberChanges(*before, *after, key), label + ", ", changes);
  }
  changes.push_back(
      {.key = key,
       .label = label,
       .before = before == nullptr ? "" : Ability(*before, entry.kind),
       .after = after == nullptr ? "" : Ability(*after, entry.kind),
       .is_prose = true});
}

const v1::Ability* AbilityWithId(const catalog::CatalogEntry& entry,
                                 const std::string& id) {
  const auto found = std::ranges::find(entry.abilities, id, &v1::Ability::id);
  return found == entry.abilities.end() ? nullptr : *found;
}

void CompareAbilities(const catalog::CatalogEntry& before,
                      const catalog::CatalogEntry& after,
                      std::vector<Change>& changes) {
  std::vector<const v1::Ability*> unmatched = before.abilities;
  // Both lists use the new ids, so that a renamed ability does not seem to have
  // moved.
  std::vector<std::string> old_order(before.abilities.size());
  std::vector<std::string> new_order;
  for (const v1::Ability* ability : after.abilities) {
    const v1::Ability* match = AbilityWithId(before, ability->id());
    for (const v1::Ability* other : unmatched) {
      if (match == nullptr && AbilityWithId(after, other->id()) == nullptr &&
          catalog::SameInBattle(*other, *ability)) {
        match = other;
      }
    }
    CompareAbility(match, ability, after, changes);
    if (match == nullptr) continue;
    std::erase(unmatched, match);
    old_order[std::ranges::find(before.abilities, match) -
              before.abilities.begin()] = ability->id();
    new_order.push_back(ability->id());
  }
  for (const v1::Ability* gone : unmatched)
    CompareAbility(gone, nullptr, before, changes);
  if (auto moved =
          OrderChange(old_order, new_order, after.Key() + ".abilities")) {
    moved->label = "order of abilities";
    changes.push_back(*std::move(moved));
  }
}

}  // namespace

std::vector<Change> FieldChanges(const Message& before, const Message& after,
                                 const std::string& key) {
  std::vector<Change> changes;
  const auto& reflection = *before.GetReflection();
  for (int i = 0; i < before.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor& field = *before.GetDescriptor()->field(i);
    const std::string at = absl::StrCat(key, ".", field.name());
    if (field.message_type() == nullptr) {
      Change change = FieldChange(before, after, field);
      change.key = at;
      if (change.before != change.after) changes.push_back(std::move(change));
    } else if (!field.is_repeated()) {
      const bool names_itself =
          before.GetDescriptor() == v1::Economy::descriptor() ||
          field.name() == "tick" || field.name() == "needs" ||
          field.name() == "per" || field.name() == "energy";
      Gather(FieldChanges(reflection.GetMessage(before, &field),
                          reflection.GetMessage(after, &field), at),
             names_itself ? FieldLabel(field) + " " : "", changes);
    }
  }
  return changes;
}

std::vector<std::string> FieldValues(const Message& message,
                                     const std::string& key) {
  std::vector<std::string> values;
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor& field = *message.GetDescriptor()->field(i);
    const std::string at = absl::StrCat(key, ".", field.name());
    if (field.message_type() == nullptr) {
      values.push_back(absl::StrCat(at, ": ", FieldValue(message, field)));
    } else if (!field.is_repeated()) {
      std::ranges::move(
          FieldValues(message.GetReflection()->GetMessage(message, &field), at),
          std::back_inserter(values));
    }
  }
  return values;
}

std::optional<Change> OrderChange(const std::vector<std::string>& before,
                                  const std::vector<std::string>& after,
                                  const std::string& key) {
  const auto shared = [](std::vector<std::string> ids,
                         const std::vector<std::string>& others) {
    std::erase_if(ids, [&](const std::string& id) {
      return !absl::c_linear_search(others, id);
    });
    return absl::StrJoin(ids, ", ");
  };
  Change change = {.key = key,
                   .label = "order",
                   .before = shared(before, after),
                   .after = shared(after, before)};
  if (change.before == change.after) return std::nullopt;
  return change;
}

std::vector<Change> ChangesOf(const catalog::CatalogEntry& before,
                              const catalog::CatalogEntry& after) {
  std::vector<Change> changes =
      FieldChanges(*before.message, *after.message, after.Key());
  CompareAbilities(before, after, changes);
  if (!catalog::ActsInBattles(after.kind) ||
      catalog::SameInBattle(*before.message, *after.message)) {
    for (Change& change : changes) change.affects_battles = false;
  }
  return changes;
}

}  // namespace lanesim::describe
