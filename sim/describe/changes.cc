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
#include "sim/catalog/path.h"
#include "sim/catalog/version.h"
#include "sim/describe/korean_terms.h"
#include "sim/describe/phrases.h"
#include "sim/describe/trigger_labels.h"

namespace lanesim::describe {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

// Returns what people call a field. That is its name without the unit, except
// for the fields listed here. A name with a dot is that of the field in one
// message only.
std::string FieldLabel(const FieldDescriptor& field) {
  constexpr auto kLabels =
      std::to_array<std::pair<std::string_view, const char*>>({
          {"Ability.hp_pct", "HP threshold"},
          {"Effect.hp_pct", "HP threshold"},
          {"Effect.max_hp_pct", "share of the target's max HP"},
          {"Effect.missing_hp_pct", "share of the target's missing HP"},
          {"Effect.own_max_hp_pct", "share of its own max HP"},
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
  const std::string in_message =
      absl::StrCat(field.containing_type()->name(), ".", field.name());
  for (const auto& [name, label] : kLabels) {
    if (name == field.name() || name == in_message) return label;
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

std::string EnumValue(const FieldDescriptor& field, int value, bool korean) {
  return korean ? in_korean::ValueWord(*field.enum_type(), value)
                : EnumWord(*field.enum_type(), value);
}

// The list must not be empty.
std::string ListValue(const Message& message, const FieldDescriptor& field,
                      bool korean) {
  const auto& reflection = *message.GetReflection();
  if (IsNumber(field)) {
    return absl::StrJoin(
        reflection.GetRepeatedFieldRef<int32_t>(message, &field), ", ");
  }
  std::vector<std::string> values;
  values.reserve(reflection.FieldSize(message, &field));
  for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
    values.push_back(
        field.enum_type() == nullptr
            ? text::Escape(reflection.GetRepeatedString(message, &field, i))
            : EnumValue(field,
                        reflection.GetRepeatedEnumValue(message, &field, i),
                        korean));
  }
  if (catalog::IsUnordered(field)) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
  }
  return absl::StrJoin(values, ", ");
}

// Returns whether the field holds one number, which may be 0.
bool HoldsNumber(const Message& message, const FieldDescriptor& field) {
  return IsNumber(field) && !field.is_repeated() &&
         !IsLiftedLimit(message, field) &&
         (!field.has_presence() || catalog::HasValueAt(message, {&field}));
}

std::string FieldValue(const Message& message, const FieldDescriptor& field,
                       bool korean) {
  const auto& reflection = *message.GetReflection();
  if (HoldsNumber(message, field))
    return QuantityText(field, reflection.GetInt32(message, &field), korean);
  if (IsLiftedLimit(message, field)) return korean ? "제한 없음" : "no limit";
  const bool is_set = catalog::HasValueAt(message, {&field});
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL) {
    if (korean) return is_set ? "예" : "아니요";
    return is_set ? "yes" : "no";
  }
  if (!is_set) return korean ? "없음" : "none";
  if (field.is_repeated()) return ListValue(message, field, korean);
  if (field.enum_type() != nullptr)
    return EnumValue(field, reflection.GetEnumValue(message, &field), korean);
  return absl::StrCat("\"", text::Escape(reflection.GetString(message, &field)),
                      "\"");
}

constexpr auto kForDisplay = std::to_array<std::string_view>(
    {"category", "code", "name", "name_ko", "origin"});

Change FieldChange(const Message& before, const Message& after,
                   const FieldDescriptor& field, bool korean) {
  Change change = {
      .key = std::string(field.name()),
      .label = korean ? in_korean::FieldWord(field) : FieldLabel(field),
      .before = FieldValue(before, field, korean),
      .after = FieldValue(after, field, korean),
      .affects_battles = catalog::AffectsBattles(field),
      .display_only = absl::c_linear_search(kForDisplay, field.name())};
  if (HoldsNumber(before, field) && HoldsNumber(after, field) &&
      !change.before.ends_with('%')) {
    const double from = before.GetReflection()->GetInt32(before, &field);
    const double to = after.GetReflection()->GetInt32(after, &field);
    if (from > 0) change.percent = 100 * (to - from) / from;
  }
  return change;
}

// Returns the words that a nested message puts before the labels of its fields.
std::string LabelOfMessage(const FieldDescriptor& field, bool korean) {
  if (korean) {
    const std::string word = in_korean::FieldWord(field);
    return word.empty() ? "" : word + " ";
  }
  constexpr auto kNamed =
      std::to_array<std::string_view>({"energy", "needs", "per", "tick"});
  return field.containing_type() == v1::Economy::descriptor() ||
                 absl::c_linear_search(kNamed, field.name())
             ? FieldLabel(field) + " "
             : "";
}

// Moves `changes` to the end of `all`, with `label` before each one's own.
void Gather(std::vector<Change> changes, const std::string& label,
            std::vector<Change>& all) {
  for (Change& change : changes) {
    change.label.insert(0, label);
    all.push_back(std::move(change));
  }
}

// In Korean, an amount is labelled with what it is an amount of.
std::vector<Change> EffectChanges(const v1::Effect& before,
                                  const v1::Effect& after,
                                  const std::string& key, bool korean) {
  std::vector<Change> changes = FieldChanges(before, after, key, korean);
  if (!korean) return changes;
  for (Change& change : changes) {
    absl::StrReplaceAll({{in_korean::FieldWord("amount"),
                          in_korean::AmountWord(before.action())}},
                        &change.label);
  }
  return changes;
}

// Compares the numbers of an ability, and of the effects and conditions that
// kept their places. Other changes show in the ability's description.
std::vector<Change> NumberChanges(const v1::Ability& before,
                                  const v1::Ability& after,
                                  const std::string& key, bool korean) {
  std::vector<Change> changes = FieldChanges(before, after, key, korean);
  const auto compare = [&](const char* list, const char* noun, const auto& from,
                           const auto& to, auto changes_of) {
    for (int i = 0; from.size() == to.size() && i < from.size(); ++i) {
      Gather(changes_of(from[i], to[i], absl::StrCat(key, ".", list, ".", i),
                        korean),
             from.size() == 1 ? "" : absl::StrCat(noun, " ", i + 1, " "),
             changes);
    }
  };
  compare("conditions", korean ? "조건" : "condition", before.conditions(),
          after.conditions(), FieldChanges);
  compare("effects", korean ? "효과" : "effect", before.effects(),
          after.effects(), EffectChanges);
  const auto is_figure = [](const std::string& value) {
    return value.find_first_of("-0123456789") == 0;
  };
  std::erase_if(changes, [&](const Change& change) {
    return !is_figure(change.before) || !is_figure(change.after);
  });
  return changes;
}

// Korean readers are told when an ability fires, in place of its English id.
std::string AbilityLabel(const v1::Ability& ability,
                         const EntryVersion& version) {
  if (!version.describer.korean()) return "ability " + ability.id();
  if (ability.has_passive()) return ability.aura() ? "오라" : "패시브";
  const auto& abilities = version.entry.abilities;
  return absl::StrCat(
      "능력(",
      TriggerLabels(version.entry)[std::ranges::find(abilities, &ability) -
                                   abilities.begin()]
          .korean,
      ")");
}

// Either ability may be null.
void CompareAbility(const v1::Ability* before, const v1::Ability* after,
                    const EntryVersion& was, const EntryVersion& now,
                    std::vector<Change>& changes) {
  const bool korean = now.describer.korean();
  const std::string& id = (after == nullptr ? before : after)->id();
  const std::string key = absl::StrCat(now.entry.Key(), ".abilities.", id);
  if (before != nullptr && after != nullptr) {
    if (before->id() != id) {
      changes.push_back({.key = key + ".id",
                         .label = korean ? "능력의 ID" : "ability's id",
                         .before = before->id(),
                         .after = id,
                         .affects_battles = false,
                         .display_only = true});
    }
    if (catalog::SameInBattle(*before, *after)) return;
  }
  // A changed ability is labelled as its readers have known it.
  const std::string label = before == nullptr ? AbilityLabel(*after, now)
                                              : AbilityLabel(*before, was);
  if (before != nullptr && after != nullptr) {
    Gather(NumberChanges(*before, *after, key, korean),
           label + (korean ? " " : ", "), changes);
  }
  const v1::EntryKind kind = now.entry.kind;
  changes.push_back(
      {.key = key,
       .label = label,
       .before = before == nullptr ? "" : was.describer.Describe(*before, kind),
       .after = after == nullptr ? "" : now.describer.Describe(*after, kind),
       .is_prose = true});
}

const v1::Ability* AbilityWithId(const catalog::CatalogEntry& entry,
                                 const std::string& id) {
  const auto found = std::ranges::find(entry.abilities, id, &v1::Ability::id);
  return found == entry.abilities.end() ? nullptr : *found;
}

void CompareAbilities(const EntryVersion& was, const EntryVersion& now,
                      std::vector<Change>& changes) {
  const catalog::CatalogEntry& before = was.entry;
  const catalog::CatalogEntry& after = now.entry;
  const bool korean = now.describer.korean();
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
    CompareAbility(match, ability, was, now, changes);
    if (match == nullptr) continue;
    std::erase(unmatched, match);
    old_order[std::ranges::find(before.abilities, match) -
              before.abilities.begin()] = ability->id();
    new_order.push_back(ability->id());
  }
  for (const v1::Ability* gone : unmatched)
    CompareAbility(gone, nullptr, was, now, changes);
  if (auto moved = OrderChange(old_order, new_order, after.Key() + ".abilities",
                               korean)) {
    moved->label = korean ? "능력의 순서" : "order of abilities";
    changes.push_back(*std::move(moved));
  }
}

}  // namespace

std::vector<Change> FieldChanges(const Message& before, const Message& after,
                                 const std::string& key, bool korean) {
  std::vector<Change> changes;
  const auto& reflection = *before.GetReflection();
  for (int i = 0; i < before.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor& field = *before.GetDescriptor()->field(i);
    const std::string at = absl::StrCat(key, ".", field.name());
    if (field.message_type() == nullptr) {
      // One language decides, so that both list the same changes.
      if (FieldValue(before, field, /*korean=*/false) ==
          FieldValue(after, field, /*korean=*/false))
        continue;
      changes.push_back(FieldChange(before, after, field, korean));
      changes.back().key = at;
    } else if (!field.is_repeated()) {
      Gather(FieldChanges(reflection.GetMessage(before, &field),
                          reflection.GetMessage(after, &field), at, korean),
             LabelOfMessage(field, korean), changes);
    }
  }
  return changes;
}

std::vector<std::string> FieldValues(const Message& message,
                                     const std::string& key, bool korean) {
  std::vector<std::string> values;
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor& field = *message.GetDescriptor()->field(i);
    const std::string at = absl::StrCat(key, ".", field.name());
    if (field.message_type() == nullptr) {
      values.push_back(absl::StrCat(
          at,
          korean ? absl::StrCat(" (", in_korean::FieldWord(field), ")") : "",
          ": ", FieldValue(message, field, korean)));
    } else if (!field.is_repeated()) {
      std::ranges::move(
          FieldValues(message.GetReflection()->GetMessage(message, &field), at,
                      korean),
          std::back_inserter(values));
    }
  }
  return values;
}

std::optional<Change> OrderChange(const std::vector<std::string>& before,
                                  const std::vector<std::string>& after,
                                  const std::string& key, bool korean) {
  const auto shared = [](std::vector<std::string> ids,
                         const std::vector<std::string>& others) {
    std::erase_if(ids, [&](const std::string& id) {
      return !absl::c_linear_search(others, id);
    });
    return absl::StrJoin(ids, ", ");
  };
  Change change = {.key = key,
                   .label = korean ? "순서" : "order",
                   .before = shared(before, after),
                   .after = shared(after, before)};
  if (change.before == change.after) return std::nullopt;
  return change;
}

std::vector<Change> ChangesOf(const EntryVersion& was,
                              const EntryVersion& now) {
  const Message& before = *was.entry.message;
  const Message& after = *now.entry.message;
  std::vector<Change> changes =
      FieldChanges(before, after, now.entry.Key(), now.describer.korean());
  CompareAbilities(was, now, changes);
  if (!catalog::ActsInBattles(now.entry.kind) ||
      catalog::SameInBattle(before, after)) {
    for (Change& change : changes) change.affects_battles = false;
  }
  return changes;
}

}  // namespace lanesim::describe
