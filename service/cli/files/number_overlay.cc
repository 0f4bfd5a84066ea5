#include "service/cli/files/number_overlay.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "google/protobuf/text_format.h"
#include "sim/base/status_macros.h"
#include "sim/catalog/check.h"
#include "sim/catalog/path.h"
#include "sim/catalog/tables/import.h"
#include "sim/catalog/tables/schema.h"
#include "sim/catalog/tables/to_sheets.h"

namespace lanesim::cli {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;
using SheetRow = std::vector<spreadsheet::Cell>;

// Returns a field's value in the text format, on one line.
std::string FieldValueText(const Message& message, catalog::Step step) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetUseUtf8StringEscaping(true);
  printer.SetUseShortRepeatedPrimitives(true);
  printer.SetSingleLineMode(true);
  std::string value;
  printer.PrintFieldValueToString(message, step.field, step.index, &value);
  return value;
}

// Returns the whole field in the text format, with a part for each message of a
// list. A number that is 0 is written out.
std::vector<std::string> WholeField(const Message& message,
                                    const FieldDescriptor& field) {
  if (!field.is_repeated()) {
    return {
        absl::StrCat(field.name(), ": ", FieldValueText(message, {&field}))};
  }
  std::vector<std::string> values(
      message.GetReflection()->FieldSize(message, &field));
  for (int index = 0; std::string & value : values) {
    value = FieldValueText(message, {&field, index++});
    if (field.message_type() != nullptr)
      value = absl::StrCat(field.name(), " { ", value, "}");
  }
  if (field.message_type() != nullptr) return values;
  return {absl::StrCat(field.name(), ": [", absl::StrJoin(values, ", "), "]")};
}

// Puts the parts of a message into braces, on one line if they fit.
std::string Braced(absl::string_view name,
                   const std::vector<std::string>& parts) {
  constexpr size_t kWidestLine = 100;
  std::string line = absl::StrCat(name, " { ", absl::StrJoin(parts, " "), " }");
  if (line.size() <= kWidestLine) return line;
  return absl::StrCat(
      name, " {\n  ",
      absl::StrReplaceAll(absl::StrJoin(parts, "\n"), {{"\n", "\n  "}}), "\n}");
}

std::vector<std::string> ChangedFields(const Message& before,
                                       const Message& after);

// Adds what changed in the message at `step`, which an overlay merges.
void AddMergedMessage(const Message& before, const Message& after,
                      catalog::Step step, std::vector<std::string>& parts) {
  const Message& changed = catalog::MessageAt(after, step);
  std::vector<std::string> inner =
      ChangedFields(catalog::MessageAt(before, step), changed);
  if (inner.empty()) return;
  if (step.field->is_repeated()) {
    inner.insert(
        inner.begin(),
        WholeField(changed, *catalog::Node(changed).Field("id")).front());
  }
  parts.push_back(Braced(step.field->name(), inner));
}

std::vector<std::string> ChangedFields(const Message& before,
                                       const Message& after) {
  std::vector<std::string> parts;
  for (int i = 0; i < after.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor& field = *after.GetDescriptor()->field(i);
    const bool had = catalog::HasValueAt(before, {&field});
    const bool has = catalog::HasValueAt(after, {&field});
    if (!had && !has) continue;
    if (catalog::HasIds(field)) {
      const int size = after.GetReflection()->FieldSize(after, &field);
      for (int index = 0; index < size; ++index)
        AddMergedMessage(before, after, {&field, index}, parts);
    } else if (field.message_type() != nullptr && !field.is_repeated()) {
      AddMergedMessage(before, after, {&field}, parts);
    } else if (std::vector<std::string> whole = WholeField(after, field);
               had != has || whole != WholeField(before, field)) {
      std::ranges::move(whole, std::back_inserter(parts));
    }
  }
  return parts;
}

std::vector<std::string> TextsOf(const SheetRow& row, size_t count) {
  std::vector<std::string> texts(count);
  for (size_t column = 0; column < count; ++column)
    texts[column] = row[column].text;
  return texts;
}

// Returns the row's keys and its changed cells. An empty cell of an overlay
// changes nothing, so a number that is gone becomes a 0.
SheetRow ChangedCells(const SheetRow& before, SheetRow after, size_t keys) {
  for (size_t column = keys; column < after.size(); ++column) {
    if (after[column].text == before[column].text) {
      after[column] = {};
    } else if (after[column].text.empty()) {
      after[column] = {"0", spreadsheet::Cell::Kind::kNumber};
    }
  }
  return after;
}

// Returns the header and the rows that the overlay needs.
std::vector<SheetRow> ChangedRows(const tables::TableSchema& table,
                                  const std::vector<SheetRow>& before,
                                  const std::vector<SheetRow>& after) {
  using RowKind = tables::TableSchema::RowKind;
  const size_t keys = table.row_kind == RowKind::kSettings ? 1 : table.keys;
  const size_t width = table.columns.size();
  // The rows of an ability's effects share their keys, and so stay together.
  std::set<std::vector<std::string>> changed;
  for (size_t row = 1; row < after.size(); ++row) {
    if (TextsOf(before[row], width) != TextsOf(after[row], width))
      changed.insert(TextsOf(after[row], keys));
  }
  std::vector<SheetRow> rows = {after.front()};
  for (size_t row = 1; row < after.size(); ++row) {
    if (table.row_kind == RowKind::kSettings &&
        after[row].front().text == "format_version") {
      rows.push_back(after[row]);
    } else if (changed.contains(TextsOf(after[row], keys))) {
      rows.push_back(table.row_kind == RowKind::kParts
                         ? after[row]
                         : ChangedCells(before[row], after[row], keys));
    }
  }
  return rows;
}

void DropEmptyColumns(std::vector<SheetRow>& rows) {
  for (auto column = std::ssize(rows.front()); column-- > 0;) {
    if (std::ranges::any_of(rows.begin() + 1, rows.end(),
                            [column](const SheetRow& row) {
                              return !row[column].text.empty();
                            })) {
      continue;
    }
    for (SheetRow& row : rows) row.erase(row.begin() + column);
  }
}

}  // namespace

std::string OverlayText(const std::string& base, const v1::Catalog& before,
                        const v1::Catalog& after) {
  v1::Catalog opening;
  opening.set_base(base);
  std::string text = absl::StrCat(
      "format_version: ", catalog::kFormatVersion, "\n",
      WholeField(opening, *catalog::Node(opening).Field("base")).front(), "\n");
  const std::vector<std::string> parts = ChangedFields(before, after);
  if (!parts.empty())
    absl::StrAppend(&text, "\n", absl::StrJoin(parts, "\n"), "\n");
  return text;
}

std::vector<spreadsheet::Sheet> OverlaySheets(const std::string& base,
                                              const v1::Catalog& before,
                                              v1::Catalog after) {
  after.set_base(base);
  const std::vector<spreadsheet::Sheet> old = tables::ToSheets(before);
  std::vector<spreadsheet::Sheet> sheets = tables::ToSheets(after);
  for (size_t index = 0; spreadsheet::Sheet & sheet : sheets) {
    sheet.rows = ChangedRows(tables::GetWorkbookSchema().Get(sheet.name),
                             old[index++].rows, sheet.rows);
    DropEmptyColumns(sheet.rows);
  }
  std::erase_if(sheets, [](const spreadsheet::Sheet& sheet) {
    return sheet.rows.size() == 1;
  });
  return sheets;
}

absl::StatusOr<catalog::Draft> DraftOfSheets(
    absl::StatusOr<std::vector<spreadsheet::Sheet>> sheets) {
  RETURN_IF_ERROR(sheets.status());
  tables::TableFaults faults;
  tables::ImportResult import =
      tables::ImportSheets(*std::move(sheets), faults);
  RETURN_IF_ERROR(faults.ToStatus());
  return std::move(import.draft);
}

}  // namespace lanesim::cli
