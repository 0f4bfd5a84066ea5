#include "sim/catalog/tables/cell.h"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "google/protobuf/text_format.h"
#include "sim/base/json/scalar.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/tables/cell_text.h"
#include "sim/catalog/tables/number.h"

namespace lanesim::tables {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;
using ::lanesim::spreadsheet::Cell;

// Returns the member of `field`'s oneof that is set, or else `field`.
const FieldDescriptor* OneofMember(const Message& message,
                                   const FieldDescriptor* field) {
  const auto* oneof = field->real_containing_oneof();
  const FieldDescriptor* set =
      oneof == nullptr
          ? nullptr
          : message.GetReflection()->GetOneofFieldDescriptor(message, oneof);
  return set == nullptr ? field : set;
}

// `index` is -1 for a field that is not a list.
Cell WriteValue(const Message& message, const FieldDescriptor& field,
                int index) {
  const auto& from = *message.GetReflection();
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_STRING:
      return {index < 0
                  ? EscapeText(from.GetString(message, &field), "")
                  : EscapeText(from.GetRepeatedString(message, &field, index),
                               kListSeparators)};
    case FieldDescriptor::CPPTYPE_ENUM:
      return {EnumWord(index < 0
                           ? *from.GetEnum(message, &field)
                           : *from.GetRepeatedEnum(message, &field, index))};
    default:
      std::string text;
      google::protobuf::TextFormat::PrintFieldValueToString(message, &field,
                                                            index, &text);
      if (field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL)
        return {text == "true" ? "yes" : "no"};
      return {text, Cell::Kind::kNumber};
  }
}

// A cell's value, in the form that json::StoreScalar takes.
struct Value {
  json::JsonScalar::Kind kind;
  std::string text;
  bool is_zero = false;
};

absl::StatusOr<Value> ReadEnum(const std::string& text,
                               const google::protobuf::EnumDescriptor& type) {
  const std::string key = MatchKey(text);
  std::vector<std::string> words;
  for (int i = 0; i < type.value_count(); ++i) {
    const auto& value = *type.value(i);
    std::string word = EnumWord(value);
    if (key == MatchKey(word) || key == MatchKey(value.name()))
      return Value{json::JsonScalar::Kind::kString, std::string(value.name()),
                   i == 0};
    if (i > 0) words.push_back(std::move(word));
  }
  return absl::InvalidArgumentError(NotOneOf(text, words));
}

// A switch is a number, so that one source can cancel another with -1.
absl::StatusOr<int64_t> ReadSwitch(const Cell& cell,
                                   const FieldDescriptor& field) {
  if (const std::optional<bool> yes = ReadYesOrNo(cell.text))
    return *yes ? 1 : 0;
  if (const auto number = ReadNumber(cell, field.name()); number.ok())
    return *number;
  return absl::InvalidArgumentError(text::Quote(cell.text) +
                                    " is not yes, no or a whole number");
}

// Reads a number. A cost such as "all", "X" or "100%" gets advice.
absl::StatusOr<int64_t> ReadAmount(const Cell& cell,
                                   const FieldDescriptor& field) {
  absl::StatusOr<int64_t> number = ReadNumber(cell, field.name());
  const bool may_mean_all =
      field.full_name() == "lanesim.v1.Ability.energy_cost" &&
      (cell.text == "100%" ||
       cell.text.find_first_of("0123456789") == std::string::npos);
  if (number.ok() || !may_mean_all) return number;
  return absl::InvalidArgumentError(
      absl::StrCat(number.status().message(),
                   "; to spend the whole pool, put yes under "
                   "`spends_all_energy`, and here the least that a use needs"));
}

absl::StatusOr<Value> ParseValue(const Cell& cell,
                                 const FieldDescriptor& field) {
  using Kind = json::JsonScalar::Kind;
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING)
    return Value{Kind::kString, UnescapeText(cell.text)};
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_ENUM)
    return ReadEnum(cell.text, *field.enum_type());
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL) {
    if (const std::optional<bool> yes = ReadYesOrNo(cell.text))
      return Value{Kind::kBool, *yes ? "true" : "false", !*yes};
    return absl::InvalidArgumentError(text::Quote(cell.text) +
                                      " is neither yes nor no");
  }
  ASSIGN_OR_RETURN(const int64_t number, IsSwitch(field)
                                             ? ReadSwitch(cell, field)
                                             : ReadAmount(cell, field));
  return Value{Kind::kNumber, absl::StrCat(number), number == 0};
}

absl::Status Store(const Cell& cell, const FieldList& path, ZeroPolicy zeros,
                   Message& row) {
  const FieldDescriptor& leaf = *path.back();
  ASSIGN_OR_RETURN(const Value value, ParseValue(cell, leaf));
  if (value.is_zero && zeros == ZeroPolicy::kSkip && !leaf.has_presence() &&
      !leaf.is_repeated()) {
    return absl::OkStatus();
  }
  Message* message = &row;
  for (const FieldDescriptor* field : path) {
    const FieldDescriptor& chosen = *OneofMember(*message, field);
    if (!ShareColumns(chosen, *field)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "cannot go with `", chosen.name(), "`; give it a row of its own"));
    }
    if (field == &leaf) break;
    message = message->GetReflection()->MutableMessage(message, &chosen);
  }
  return json::StoreScalar({value.kind, value.text}, leaf, *message);
}

// Splits a list. Among numbers, a comma without a space may separate thousands.
absl::StatusOr<std::vector<std::string>> SplitList(
    const std::string& text, const FieldDescriptor& field) {
  std::vector<std::string> pieces =
      absl::StrSplit(text, absl::ByAnyChar(kListSeparators));
  if (field.cpp_type() != FieldDescriptor::CPPTYPE_INT32) return pieces;
  std::vector<std::string> spaced = absl::StrSplit(
      absl::StrReplaceAll(text, {{", ", ";"}}),
      absl::ByAnyChar(absl::StrReplaceAll(kListSeparators, {{",", ""}})));
  if (spaced.size() > 1) return spaced;
  if (pieces.size() > 1 && ReadNumber({text}, field.name()).ok()) {
    return absl::InvalidArgumentError(
        text::Quote(text) +
        " is ambiguous: put a space after each comma of a list, or write one "
        "number without any");
  }
  return pieces;
}

absl::Status Choose(const std::string& text, const FieldList& choices,
                    Message& row) {
  std::vector<std::string> words;
  for (const FieldDescriptor* choice : choices) {
    if (MatchKey(text) == MatchKey(choice->name())) {
      row.GetReflection()->MutableMessage(&row, choice);
      return absl::OkStatus();
    }
    words.emplace_back(choice->name());
  }
  return absl::InvalidArgumentError(NotOneOf(text, words));
}

}  // namespace

Cell WriteCell(const Message& row, const ColumnSchema& column) {
  const FieldDescriptor& first = *OneofMember(row, column.fields.front());
  if (!ShareColumns(first, *column.fields.front())) return {};
  if (column.role == ColumnSchema::Role::kChoice)
    return {std::string(first.name())};

  const Message* message = &row;
  const FieldDescriptor& leaf = *column.fields.back();
  for (const FieldDescriptor* field : column.fields) {
    if (field == &leaf) break;
    message = &message->GetReflection()->GetMessage(
        *message, OneofMember(*message, field));
  }
  const auto& reflection = *message->GetReflection();
  if (!leaf.is_repeated()) {
    return column.required || reflection.HasField(*message, &leaf)
               ? WriteValue(*message, leaf, -1)
               : Cell();
  }
  Cell list;
  for (int i = 0; i < reflection.FieldSize(*message, &leaf); ++i) {
    absl::StrAppend(&list.text, i == 0 ? "" : ", ",
                    WriteValue(*message, leaf, i).text);
  }
  return list;
}

absl::Status ReadCell(const Cell& cell, const ColumnSchema& column,
                      ZeroPolicy zeros, Message& row) {
  if (column.role == ColumnSchema::Role::kChoice)
    return Choose(cell.text, column.fields, row);
  // A workbook's number is never a list, whatever words its format adds.
  if (!column.fields.back()->is_repeated() ||
      cell.kind == Cell::Kind::kNumber) {
    return Store(cell, column.fields, zeros, row);
  }
  ASSIGN_OR_RETURN(const std::vector<std::string> pieces,
                   SplitList(cell.text, *column.fields.back()));
  for (const std::string& piece : pieces) {
    const Cell element = {std::string(Trim(piece))};
    if (element.text.empty()) continue;
    RETURN_IF_ERROR(Store(element, column.fields, zeros, row));
  }
  return absl::OkStatus();
}

}  // namespace lanesim::tables
