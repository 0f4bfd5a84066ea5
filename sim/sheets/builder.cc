#include "sim/sheets/builder.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/sheets/fault.h"
#include "sim/sheets/limits.h"
#include "sim/sheets/sheet.h"

namespace lanesim::sheets {
namespace {

// Makes `index` valid, and returns how many elements that took.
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

  allowance_.cells -= GrowToHold(sheet_.rows, row);
  allowance_.cells -= GrowToHold(sheet_.rows[row], column);
  allowance_.text_bytes -= std::ssize(cell.text);
  if (allowance_.cells < 0) return past(kMaxCells, "cells in all tables");
  if (allowance_.text_bytes < 0) {
    return past(kMaxTextBytes, "bytes of text in all tables");
  }
  sheet_.rows[row][column] = std::move(cell);
  return absl::OkStatus();
}

absl::Status SheetBuilder::Fault(int64_t row, int64_t column,
                                 std::string_view cause) const {
  return CellFault(sheet_.place, row, column, cause);
}

absl::Status CellFault(std::string_view place, int64_t row, int64_t column,
                       std::string_view cause) {
  return FileFault(
      place, absl::StrCat("row ", row + 1, ", column ", ColumnLetters(column),
                          ": ", std::string(cause)));
}

std::string ColumnLetters(int64_t column) {
  std::string letters;
  for (; column >= 0; column = column / 26 - 1) {
    letters.insert(letters.begin(), static_cast<char>('A' + column % 26));
  }
  return letters;
}

}  // namespace lanesim::sheets
