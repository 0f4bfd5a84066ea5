#include "sim/sheets/worksheet.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "sim/sheets/builder.h"
#include "sim/sheets/decimal.h"
#include "sim/sheets/escapes.h"
#include "sim/sheets/guard.h"
#include "sim/sheets/sheet.h"
#include "sim/sheets/styles.h"
#include "sim/sheets/xml.h"
#include "sim/text/quote.h"
#include "sim/text/utf8.h"

namespace lanesim::sheets {
namespace {

Cell UnreadableCell(std::string cause) {
  return {std::move(cause), Cell::Kind::kUnreadable};
}

Cell DamagedCell() { return UnreadableCell("is damaged; type it again"); }

Cell DateCell() {
  return UnreadableCell(
      "is a date or a time; format the cell as General or Text, and type it "
      "again");
}

// A guard comes off here too, since a CSV file may be saved as a workbook.
Cell TextCell(std::string_view stored) {
  std::string text = DecodeEscapes(stored);
  if (!text::IsUtf8(text) || text.find('\0') != std::string::npos) {
    return DamagedCell();
  }
  absl::StrReplaceAll({{"\r\n", "\n"}}, &text);
  return {DropGuard(text)};
}

// All the text of an element, which CDATA sections and comments may split.
std::string TextWithin(pugi::xml_node element) {
  std::string text = element.value();
  for (const pugi::xml_node piece : element) text += piece.value();
  return text;
}

// Plain text or formatted runs. The readings in `rPh` are not part of it.
Cell RichTextCell(pugi::xml_node item) {
  std::string stored = TextWithin(Child(item, "t"));
  for (const pugi::xml_node run : Children(item, "r")) {
    stored += TextWithin(Child(run, "t"));
  }
  return TextCell(stored);
}

std::optional<uint32_t> ParseIndex(std::string_view text) {
  uint32_t index = 0;
  if (!absl::SimpleAtoi({text.data(), text.size()}, &index))
    return std::nullopt;
  return index;
}

Cell NumberCell(std::string_view stored, NumberStyle style) {
  if (style == NumberStyle::kDate) return DateCell();
  std::optional<std::string> shown =
      ShowNumber(stored, style == NumberStyle::kPercent);
  return shown ? Cell{*std::move(shown), Cell::Kind::kNumber} : DamagedCell();
}

Cell ReadCell(pugi::xml_node cell, const Lookups& lookups) {
  const std::string_view type = Attribute(cell, "t");
  if (const pugi::xml_node item = Child(cell, "is")) return RichTextCell(item);
  const pugi::xml_node stored = Child(cell, "v");
  const std::string value = TextWithin(stored);
  if (type == "str" && !stored.empty()) return TextCell(value);
  if (value.empty()) {
    if (Child(cell, "f").empty()) return {};
    return UnreadableCell(
        "is a formula with no stored value; open the workbook in a "
        "spreadsheet, and save it again");
  }
  if (type == "s") {
    const size_t index = ParseIndex(value).value_or(lookups.strings.size());
    return index < lookups.strings.size() ? lookups.strings[index]
                                          : DamagedCell();
  }
  if (type == "b") return {value == "0" || value == "false" ? "FALSE" : "TRUE"};
  if (type == "e") return UnreadableCell("is the error " + text::Escape(value));
  if (type == "d") return DateCell();
  const size_t style = ParseIndex(Attribute(cell, "s")).value_or(0);
  return NumberCell(value, style < lookups.styles.size() ? lookups.styles[style]
                                                         : NumberStyle::kPlain);
}

struct Address {
  int64_t row = -1;
  int64_t column = -1;
};

// Moves to a reference such as "AB12", or "12" for the start of a row.
bool MoveTo(std::string_view reference, Address& at) {
  constexpr int kMaxLetters = 3;
  int64_t column = 0;
  for (int letters = 0; letters < kMaxLetters && !reference.empty() &&
                        absl::ascii_isalpha(reference.front());
       ++letters) {
    column = column * 26 + (absl::ascii_toupper(reference.front()) - 'A' + 1);
    reference.remove_prefix(1);
  }
  const int64_t row = ParseIndex(reference).value_or(0);
  if (row == 0) return false;
  at = {row - 1, column - 1};
  return true;
}

absl::Status BadReference(std::string_view reference, Address at,
                          const SheetBuilder& builder) {
  return builder.Fault(at.row, std::max<int64_t>(at.column, 0),
                       "is damaged: " + text::Quote(reference) +
                           " is not an address; save the workbook again");
}

// A row or a cell that gives no address follows the one before it.
absl::Status ReadRow(pugi::xml_node row, const Lookups& lookups, Address& at,
                     SheetBuilder& builder) {
  at = {.row = at.row + 1};
  const std::string_view number = Attribute(row, "r");
  if (!number.empty() && !MoveTo(number, at)) {
    return BadReference(number, at, builder);
  }
  for (const pugi::xml_node cell : Children(row, "c")) {
    ++at.column;
    const std::string_view reference = Attribute(cell, "r");
    if (!reference.empty() && (!MoveTo(reference, at) || at.column < 0)) {
      return BadReference(reference, at, builder);
    }
    absl::Status status =
        builder.Put(at.row, at.column, ReadCell(cell, lookups));
    if (!status.ok()) return status;
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<Cell> ReadSharedStrings(pugi::xml_node table) {
  std::vector<Cell> strings;
  for (const pugi::xml_node item : Children(table, "si")) {
    strings.push_back(RichTextCell(item));
  }
  return strings;
}

absl::Status ReadWorksheet(pugi::xml_node worksheet, const Lookups& lookups,
                           SheetBuilder& builder) {
  Address at;
  for (const pugi::xml_node row :
       Children(Child(worksheet, "sheetData"), "row")) {
    absl::Status status = ReadRow(row, lookups, at, builder);
    if (!status.ok()) return status;
  }
  return absl::OkStatus();
}

}  // namespace lanesim::sheets
