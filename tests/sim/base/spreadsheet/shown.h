// Prints sheets as short text, so that an expectation fits in one line.

#ifndef LANESIM_TESTS_SIM_BASE_SPREADSHEET_SHOWN_H_
#define LANESIM_TESTS_SIM_BASE_SPREADSHEET_SHOWN_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/base/spreadsheet/sheet.h"

namespace lanesim::spreadsheet {

// Returns text such as "id|hp/wolf|#30". Bars separate cells, and slashes rows.
// "#" marks a number, "?" a hidden zero and "!" an unreadable cell.
inline std::string Shown(const Sheet& sheet) {
  std::string shown;
  for (const std::vector<Cell>& row : sheet.rows) {
    if (&row != sheet.rows.data()) shown += "/";
    for (const Cell& cell : row) {
      if (&cell != row.data()) shown += "|";
      if (cell.kind == Cell::Kind::kNumber) shown += "#";
      if (cell.kind == Cell::Kind::kUnreadable) shown += "!";
      if (cell.kind == Cell::Kind::kHiddenZero) shown += "?";
      shown += cell.text;
    }
  }
  return shown;
}

// Returns "NAME: ROWS" for each sheet, on a line of its own, or else the error.
inline std::string Shown(const absl::StatusOr<std::vector<Sheet>>& sheets) {
  if (!sheets.ok()) return std::string(sheets.status().message());
  std::string shown;
  for (const Sheet& sheet : *sheets) {
    shown += (shown.empty() ? "" : "\n") + sheet.name + ": " + Shown(sheet);
  }
  return shown;
}

inline std::string Repeated(std::string_view text, int times) {
  std::string all(text);
  while (all.size() < text.size() * times) all += all;
  all.resize(text.size() * times);
  return all;
}

// Returns a sheet with one row for each text that a format is apt to mangle.
inline Sheet AwkwardSheet() {
  Sheet sheet = {.name = "awkward"};
  for (const char* text : {"sep=;",
                           "=1+1",
                           "+82",
                           "-x",
                           "@a",
                           "\tx",
                           "\rx",
                           "\nx",
                           " =1",
                           "＝1",
                           "'=1",
                           "''=1",
                           "'",
                           "'tis",
                           "-5",
                           "'-5",
                           "007",
                           "a,b",
                           "a;b;c",
                           "\"",
                           "\"a\" b",
                           " a ",
                           " ",
                           "a\nb",
                           "a\rb",
                           "똠방각하",
                           "😀",
                           "_x0041_",
                           "_x005F_x0041_",
                           "_x0041\x01",
                           "<r>&amp;</r>",
                           "\xEF\xBF\xBF"}) {
    sheet.rows.push_back({{text}, {}, {text}});
  }
  return sheet;
}

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_TESTS_SIM_BASE_SPREADSHEET_SHOWN_H_
