#include "sim/base/spreadsheet/worksheet.h"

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
#include "sim/base/spreadsheet/decimal.h"
#include "sim/base/spreadsheet/escapes.h"
#include "sim/base/spreadsheet/formula_guard.h"
#include "sim/base/spreadsheet/limits.h"
#include "sim/base/spreadsheet/number_format.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/base/spreadsheet/sheet_builder.h"
#include "sim/base/spreadsheet/xml.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/utf8.h"

namespace lanesim::spreadsheet {
namespace {

Cell UnreadableCell(std::string cause) {
  return {std::move(cause), Cell::Kind::kUnreadable};
}

// A formula guard is removed here too, since a CSV file may be saved as a
// workbook.
Cell TextCell(std::string_view stored) {
  std::string text = DecodeEscapes(stored);
  if (!text::IsUtf8(text) || text.find('\0') != std::string::npos)
    return DamagedCell();
  absl::StrReplaceAll({{"\r\n", "\n"}}, &text);
  return {DropFormulaGuard(text)};
}

// Returns all the text of an element, which CDATA sections and comments may
// split.
std::string TextWithin(pugi::xml_node element) {
  std::string text = element.value();
  for (const pugi::xml_node piece : element) text += piece.value();
  return text;
}

// Reads plain text or formatted runs. The phonetic readings in `rPh` are left
// out.
Cell RichTextCell(pugi::xml_node item) {
  std::string stored = TextWithin(Child(item, "t"));
  for (const pugi::xml_node run : Children(item, "r"))
    stored += TextWithin(Child(run, "t"));
  return TextCell(stored);
}

std::optional<uint32_t> ParseIndex(std::string_view text) {
  uint32_t index = 0;
  if (!absl::SimpleAtoi({text.data(), text.size()}, &index))
    return std::nullopt;
  return index;
}

Cell UncalculatedCell() {
  return UnreadableCell(
      "is a formula that was saved without being calculated; open the workbook "
      "in a spreadsheet, recalculate all of it, and save it again");
}

Cell ReadCell(pugi::xml_node cell, const WorkbookContext& context) {
  const std::string_view type = Attribute(cell, "t");
  const NumberFormat& format =
      context.styles.FormatOf(ParseIndex(Attribute(cell, "s")).value_or(0));
  if (const pugi::xml_node item = Child(cell, "is"))
    return format.Text(RichTextCell(item));
  const pugi::xml_node stored = Child(cell, "v");
  const std::string value = TextWithin(stored);
  if (type == "str" && !stored.empty()) return format.Text(TextCell(value));
  if (value.empty())
    return Child(cell, "f").empty() ? Cell() : UncalculatedCell();
  if (type == "s") {
    const size_t index = ParseIndex(value).value_or(context.strings.size());
    return index < context.strings.size() ? format.Text(context.strings[index])
                                          : DamagedCell();
  }
  if (type == "b") return {value == "0" || value == "false" ? "FALSE" : "TRUE"};
  if (type == "e") return UnreadableCell("is the error " + text::Escape(value));
  if (type == "d") return DateCell();
  return format.Number(value);
}

struct CellAddress {
  int64_t row = -1;
  int64_t column = -1;
};

// Moves to a reference such as "AB12", or "12" for the start of a row.
bool MoveTo(std::string_view reference, CellAddress& at) {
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

// Parses a reference such as "B2:C4" or "B2".
std::optional<CellRange> ParseRange(std::string_view reference) {
  const size_t colon = reference.find(':');
  CellAddress first;
  CellAddress last;
  if (!MoveTo(reference.substr(0, colon), first) ||
      !MoveTo(reference.substr(colon + 1), last) || first.column < 0 ||
      last.row < first.row || last.column < first.column) {
    return std::nullopt;
  }
  return CellRange{first.row, first.column, last.row, last.column};
}

class WorksheetReader {
 public:
  WorksheetReader(pugi::xml_node worksheet, const WorkbookContext& context,
                  SheetBuilder& builder)
      : worksheet_(worksheet),
        context_(context),
        builder_(builder),
        calculated_(context.calculated && IsCalculated(worksheet)),
        shows_zeros_(Child(Child(worksheet, "sheetViews"), "sheetView")
                         .attribute("showZeros")
                         .as_bool(true)) {}

  absl::Status Read() && {
    for (const pugi::xml_node row :
         Children(Child(worksheet_, "sheetData"), "row")) {
      RETURN_IF_ERROR(ReadRow(row));
    }
    for (const pugi::xml_node merge :
         Children(Child(worksheet_, "mergeCells"), "mergeCell")) {
      const std::string_view reference = Attribute(merge, "ref");
      const std::optional<CellRange> range = ParseRange(reference);
      RETURN_IF_ERROR(range ? builder_.Merge(*range) : BadReference(reference));
    }
    return absl::OkStatus();
  }

 private:
  absl::Status BadReference(std::string_view reference) const {
    return builder_.Fault(std::max<int64_t>(at_.row, 0),
                          std::max<int64_t>(at_.column, 0),
                          "is damaged: " + text::Quote(reference) +
                              " is not an address; save the workbook again");
  }

  // A row or a cell that gives no address follows the one before it.
  absl::Status ReadRow(pugi::xml_node row) {
    at_ = {.row = at_.row + 1};
    const std::string_view number = Attribute(row, "r");
    if (!number.empty() && !MoveTo(number, at_)) return BadReference(number);
    for (const pugi::xml_node cell : Children(row, "c")) {
      ++at_.column;
      const std::string_view reference = Attribute(cell, "r");
      if (!reference.empty() && (!MoveTo(reference, at_) || at_.column < 0))
        return BadReference(reference);
      Cell read = !calculated_ && IsFilledByFormula(cell)
                      ? UncalculatedCell()
                      : ReadCell(cell, context_);
      if (!shows_zeros_ && read.kind == Cell::Kind::kNumber &&
          ParsePlainNumber(TextWithin(Child(cell, "v"))) == 0.0) {
        read = {"0", Cell::Kind::kHiddenZero};
      }
      RETURN_IF_ERROR(builder_.Put(at_.row, at_.column, std::move(read)));
    }
    return absl::OkStatus();
  }

  // Returns whether a formula fills the cell. An array formula fills a range,
  // but only its first cell says so.
  bool IsFilledByFormula(pugi::xml_node cell) {
    const pugi::xml_node formula = Child(cell, "f");
    if (formula.empty())
      return at_.column < kMaxColumns && at_.row < array_ends_[at_.column];
    const std::optional<CellRange> range =
        ParseRange(Attribute(formula, "ref"));
    if (range && Attribute(formula, "t") != "shared") {
      const int64_t end =
          std::min<int64_t>(range->last_column + 1, kMaxColumns);
      for (int64_t column = range->first_column; column < end; ++column)
        array_ends_[column] = range->last_row + 1;
    }
    return true;
  }

  const pugi::xml_node worksheet_;
  const WorkbookContext& context_;
  SheetBuilder& builder_;
  const bool calculated_;
  const bool shows_zeros_;
  CellAddress at_;
  // For each column, this holds the row below the last array formula that was
  // met in it.
  std::vector<int64_t> array_ends_ = std::vector<int64_t>(kMaxColumns);
};

}  // namespace

std::vector<Cell> ReadSharedStrings(pugi::xml_node table) {
  std::vector<Cell> strings;
  for (const pugi::xml_node item : Children(table, "si"))
    strings.push_back(RichTextCell(item));
  return strings;
}

bool IsCalculated(pugi::xml_node root) {
  // Libraries that write workbooks cannot calculate. They store 0 or the old
  // value, and ask the spreadsheet to calculate when it opens the file.
  const pugi::xml_node settings = Child(
      root, LocalName(root.name()) == "worksheet" ? "sheetCalcPr" : "calcPr");
  return !settings.attribute("fullCalcOnLoad").as_bool() &&
         settings.attribute("calcCompleted").as_bool(true) &&
         (Attribute(settings, "calcMode") != "manual" ||
          settings.attribute("calcOnSave").as_bool(true));
}

absl::Status ReadWorksheet(pugi::xml_node worksheet,
                           const WorkbookContext& context,
                           SheetBuilder& builder) {
  return WorksheetReader(worksheet, context, builder).Read();
}

}  // namespace lanesim::spreadsheet
