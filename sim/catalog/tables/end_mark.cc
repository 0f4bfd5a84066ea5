#include "sim/catalog/tables/end_mark.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/tables/cell_text.h"
#include "sim/catalog/tables/schema.h"
#include "sim/catalog/tables/table_faults.h"

namespace lanesim::tables {
namespace {

using ::lanesim::spreadsheet::Cell;

// Exported files hold these marks, so they must not change.
constexpr char kMarkHeading[] = "# lanesim export";
constexpr char kEndMark[] = "# end";
constexpr char kTableList[] = "# tables:";

bool IsMark(const Cell& cell, std::string_view mark) {
  return IsComment(Trim(cell.text)) && MatchKey(cell.text) == MatchKey(mark);
}

bool IsTableList(const Cell& cell) {
  return FoldCell(Trim(cell.text)).starts_with(kTableList);
}

}  // namespace

void AddEndMarks(std::vector<spreadsheet::Sheet>& sheets) {
  std::string list = kTableList;
  for (spreadsheet::Sheet& sheet : sheets) {
    if (sheet.rows.size() < 2) continue;
    absl::StrAppend(&list, " ", sheet.name);
    for (std::vector<Cell>& row : sheet.rows) row.emplace_back();
    sheet.rows.front().back().text = kMarkHeading;
    sheet.rows.back().back().text = kEndMark;
  }
  sheets.front().rows[1].back().text = list;
}

void EndMarks::Extract(const std::string& table, spreadsheet::Sheet& sheet) {
  Marked& marked = tables_.emplace_back(Marked{
      .table = table, .place = sheet.place, .has_rows = sheet.rows.size() > 1});
  for (int row = 0; row < std::ssize(sheet.rows); ++row) {
    for (int column = std::max(marked.column, 0);
         column < std::ssize(sheet.rows[row]); ++column) {
      Cell& cell = sheet.rows[row][column];
      const bool is_heading = IsMark(cell, kMarkHeading);
      if (is_heading) marked.column = column;
      if (marked.column == CellLocation::kAll) continue;
      if (IsMark(cell, kEndMark)) {
        marked.has_end = true;
      } else if (table == "settings" && IsTableList(cell)) {
        listed_ = WordsOf(cell.text);
        list_location_ = {sheet.place, row, column};
      } else if (!is_heading) {
        continue;
      }
      // The column must not count as notes, or it would hide a value that an
      // unquoted comma has pushed into it.
      if (column == marked.column) cell = {};
    }
  }
}

bool EndMarks::ReportCutTables(TableFaults& faults) const {
  const bool is_export = std::ranges::any_of(tables_, [](const Marked& each) {
    return each.column != CellLocation::kAll;
  });
  bool reported = false;
  for (const Marked& each : tables_) {
    if (each.has_end) continue;
    const std::string advice =
        "; copy or export it again or, if nothing is missing, ";
    if (each.column != CellLocation::kAll) {
      faults.Add(
          {each.place},
          absl::StrCat("is cut short: no row has \"", kEndMark,
                       "\" in the column \"", kMarkHeading, "\"", advice,
                       "type that into the last row, or delete the column"));
    } else if (!each.has_rows && absl::c_linear_search(listed_, each.table)) {
      faults.Add(
          {each.place},
          absl::StrCat("is cut short: it was exported with rows", advice,
                       "take its name out of ", list_location_.ToString()));
    } else if (!each.has_rows && is_export && each.table == "settings") {
      faults.Add({each.place},
                 absl::StrCat("is cut short: it was exported with rows", advice,
                              "give it the row format_version,1"));
    } else {
      continue;
    }
    reported = true;
  }
  return reported;
}

bool EndMarks::ReportMissingTables(TableFaults& faults) const {
  bool reported = false;
  for (const TableSchema& table : GetWorkbookSchema().tables) {
    if (absl::c_linear_search(listed_, table.name) &&
        std::ranges::count(tables_, table.name, &Marked::table) == 0) {
      faults.Add(list_location_,
                 absl::StrCat("the export's table ", table.name,
                              " is missing; copy or export it again or, to do "
                              "without it, take its name out of this cell"));
      reported = true;
    }
  }
  return reported;
}

}  // namespace lanesim::tables
