#include "sim/base/spreadsheet/sheet_builder.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/spreadsheet/limits.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"

namespace lanesim::spreadsheet {
namespace {

// Grows `list` until `index` is valid, and returns how many elements it added.
template <typename T>
int64_t GrowToHold(std::vector<T>& list, int64_t index) {
  const int64_t added = std::max<int64_t>(index + 1 - std::ssize(list), 0);
  list.resize(list.size() + added);
  return added;
}

}  // namespace

absl::Status SheetBuilder::Put(int64_t row, int64_t column, Cell cell) {
  if (cell.text.empty()) return absl::OkStatus();
  const auto past = [&](int64_t limit, const char* unit) {
    return Fault(row, column,
                 absl::StrCat("is past the limit of ", limit, " ", unit));
  };
  if (row >= kMaxRows) return past(kMaxRows, "rows");
  if (column >= kMaxColumns) return past(kMaxColumns, "columns");

  budget_.cells -= GrowToHold(sheet_.rows, row);
  budget_.cells -= GrowToHold(sheet_.rows[row], column);
  budget_.text_bytes -= std::ssize(cell.text);
  if (budget_.cells < 0) return past(kMaxCells, "cells in all tables");
  if (budget_.text_bytes < 0)
    return past(kMaxTextBytes, "bytes of text in all tables");
  sheet_.rows[row][column] = std::move(cell);
  return absl::OkStatus();
}

absl::Status SheetBuilder::Merge(CellRange range) {
  range.last_row = std::min(range.last_row, std::ssize(sheet_.rows) - 1);
  const auto past_limit = [&](int64_t row) {
    return Fault(row, range.first_column,
                 absl::StrCat("is past the limit of ", kMaxCells,
                              " merged cells in all tables"));
  };
  Cell shown;
  for (int64_t row = range.first_row; row <= range.last_row; ++row) {
    std::vector<Cell>& cells = sheet_.rows[row];
    const int64_t end = std::min(range.last_column + 1, std::ssize(cells));
    budget_.merged_cells -= std::max<int64_t>(end - range.first_column, 1);
    if (budget_.merged_cells < 0) return past_limit(row);
    if (row == range.first_row && range.first_column < end)
      shown = cells[range.first_column];
    for (int64_t column = range.first_column; column < end; ++column)
      cells[column] = {};
    shown.repeats_above = row > range.first_row;
    RETURN_IF_ERROR(Put(row, range.first_column, shown));
  }
  if (shown.text.empty()) return absl::OkStatus();
  range.last_column = std::min<int64_t>(range.last_column, kMaxColumns - 1);
  budget_.merged_cells -= range.last_column - range.first_column;
  if (budget_.merged_cells < 0) return past_limit(range.first_row);
  sheet_.merges.push_back(range);
  return absl::OkStatus();
}

Sheet SheetBuilder::Finish() && {
  // Merging may have emptied the cells that end a row, and the last rows.
  for (std::vector<Cell>& cells : sheet_.rows) {
    while (!cells.empty() && cells.back().text.empty()) cells.pop_back();
  }
  while (!sheet_.rows.empty() && sheet_.rows.back().empty())
    sheet_.rows.pop_back();
  for (CellRange& range : sheet_.merges)
    range.last_row = std::min(range.last_row, std::ssize(sheet_.rows) - 1);
  return std::move(sheet_);
}

absl::Status SheetBuilder::Fault(int64_t row, int64_t column,
                                 std::string_view cause) const {
  return CellFault(sheet_.place, row, column, cause);
}

absl::Status CellFault(std::string_view place, int64_t row, int64_t column,
                       std::string_view cause) {
  return text::FileError(
      place, absl::StrCat("row ", row + 1, ", column ", ColumnLetters(column),
                          ": ", std::string(cause)));
}

std::string ColumnLetters(int64_t column) {
  std::string letters;
  for (; column >= 0; column = column / 26 - 1)
    letters.insert(letters.begin(), static_cast<char>('A' + column % 26));
  return letters;
}

}  // namespace lanesim::spreadsheet
