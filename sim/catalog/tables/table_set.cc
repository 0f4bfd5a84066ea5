#include "sim/catalog/tables/table_set.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/tables/cell_text.h"
#include "sim/catalog/tables/schema.h"
#include "sim/catalog/tables/sheet_kind.h"

namespace lanesim::tables {
namespace {

bool IsBlank(const spreadsheet::Sheet& sheet) {
  return std::ranges::all_of(sheet.rows, [](const auto& row) {
    return std::ranges::all_of(row, [](const spreadsheet::Cell& cell) {
      return Trim(cell.text).empty();
    });
  });
}

std::string UnknownTable(const std::string& name) {
  const TableSchema* meant = SuggestTable(name);
  return absl::StrCat("unknown table ", text::Quote(name),
                      " (start the name of a sheet of notes with #)",
                      meant == nullptr
                          ? ""
                          : "; did you mean " + text::Quote(meant->name) + "?");
}

// Removes the sheets that are clearly no table. A sheet whose name mentions a
// table, such as "About units", goes only if another sheet is that table.
void DropOtherSheets(std::vector<spreadsheet::Sheet>& sheets) {
  std::erase_if(sheets,
                [](const auto& sheet) { return IsNotesSheet(sheet.name); });
  std::set<const TableSchema*> present;
  for (const spreadsheet::Sheet& sheet : sheets) {
    if (LooksLikeTable(sheet)) present.insert(TableNamed(sheet.name));
  }
  std::erase_if(sheets, [&](const spreadsheet::Sheet& sheet) {
    if (LooksLikeTable(sheet)) return false;
    const TableSchema* table = TableNamed(sheet.name);
    if (table == nullptr)
      return IsBlank(sheet) || SuggestTable(sheet.name) == nullptr;
    return present.contains(table) && MatchKey(sheet.name) != table->name;
  });
}

// Returns null if no sheet holds the table.
const Grid* GridOf(const TableSet& tables, const TableSchema& table) {
  const auto found = std::ranges::find_if(
      tables.grids, [&](const Grid& grid) { return &grid.schema() == &table; });
  return found == tables.grids.end() ? nullptr : &*found;
}

std::vector<std::string> MissingTables(const TableSet& tables) {
  std::vector<std::string> missing;
  for (const TableSchema& table : GetWorkbookSchema().tables) {
    if (table.required && GridOf(tables, table) == nullptr)
      missing.push_back(table.name);
  }
  return missing;
}

void ExpectColumns(const Grid& grid, TableFaults& faults) {
  if (!grid.usable()) return;
  for (int i = 0; i < std::ssize(grid.schema().columns); ++i) {
    const ColumnSchema& column = grid.schema().columns[i];
    if (column.required && !grid.Has(i) && !grid.IsMisspelled(i)) {
      faults.Add(grid.LocateHeader(),
                 absl::StrCat("needs a column `", column.name, "`"));
    }
  }
}

}  // namespace

TableSet IdentifyTables(std::vector<spreadsheet::Sheet> sheets,
                        TableFaults& faults) {
  TableSet tables;
  for (const spreadsheet::Sheet& sheet : sheets) {
    if (!IsTableNamedAsNotes(sheet)) continue;
    faults.Add(
        {sheet.place},
        absl::StrCat("is named as notes, but has the columns of a table; "
                     "name it ",
                     text::Quote(TableNamed(sheet.name)->name),
                     " to use it, or start its name with #"));
    tables.readable = false;
  }
  DropOtherSheets(sheets);
  for (spreadsheet::Sheet& sheet : sheets) {
    const TableSchema* table = TableNamed(sheet.name);
    if (table == nullptr) {
      faults.Add({sheet.place}, UnknownTable(sheet.name));
      tables.readable = false;
      continue;
    }
    if (const Grid* duplicate = GridOf(tables, *table)) {
      faults.Add({sheet.place},
                 absl::StrCat(
                     "is a second table of ", table->name, ", beside ",
                     CellLocation{duplicate->LocateHeader().sheet}.ToString()));
      tables.readable = false;
      continue;
    }
    tables.end_marks.Extract(table->name, sheet);
    const Grid& grid =
        tables.grids.emplace_back(std::move(sheet), *table, faults);
    tables.readable = tables.readable && grid.usable();
  }
  std::ranges::sort(tables.grids, {},
                    [](const Grid& grid) { return &grid.schema(); });
  return tables;
}

bool HasRequiredTables(const TableSet& tables) {
  return MissingTables(tables).empty();
}

void ExpectCompleteCatalog(TableSet& tables, TableFaults& faults) {
  const std::vector<std::string> missing = MissingTables(tables);
  if (missing.empty()) {
    for (const Grid& grid : tables.grids) ExpectColumns(grid, faults);
    tables.readable =
        tables.readable && !tables.end_marks.ReportMissingTables(faults);
    return;
  }
  // If a sheet was unreadable, it may be one of the missing tables.
  if (tables.readable) {
    faults.Add({tables.grids.front().LocateHeader().sheet},
               absl::StrCat("a whole catalog also needs ",
                            absl::StrJoin(missing, ", "),
                            "; for an overlay, give `base` in settings"));
  }
  tables.readable = false;
}

}  // namespace lanesim::tables
