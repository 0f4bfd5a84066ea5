#include "sim/tables/book.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/tables/layout.h"
#include "sim/tables/sheet_kind.h"
#include "sim/tables/words.h"
#include "sim/text/quote.h"

namespace lanesim::tables {
namespace {

bool IsBlank(const sheets::Sheet& sheet) {
  return std::ranges::all_of(sheet.rows, [](const auto& row) {
    return std::ranges::all_of(
        row, [](const sheets::Cell& cell) { return Trim(cell.text).empty(); });
  });
}

std::string UnknownTable(const std::string& name) {
  const Table* meant = TableMeant(name);
  return absl::StrCat("unknown table ", text::Quote(name),
                      " (start the name of a sheet of notes with #)",
                      meant == nullptr
                          ? ""
                          : "; did you mean " + text::Quote(meant->name) + "?");
}

// Takes out the sheets that are plainly no table. One that is named after a
// table is among them only if another is that table, as with "About units".
void DropOtherSheets(std::vector<sheets::Sheet>& sheets) {
  std::erase_if(sheets,
                [](const auto& sheet) { return IsNotesSheet(sheet.name); });
  std::set<const Table*> present;
  for (const sheets::Sheet& sheet : sheets) {
    if (LooksLikeTable(sheet)) present.insert(TableNamed(sheet.name));
  }
  std::erase_if(sheets, [&](const sheets::Sheet& sheet) {
    if (LooksLikeTable(sheet)) return false;
    const Table* table = TableNamed(sheet.name);
    if (table == nullptr)
      return IsBlank(sheet) || TableMeant(sheet.name) == nullptr;
    return present.contains(table) && Squeeze(sheet.name) != table->name;
  });
}

// Null if there is none.
const Grid* GridOf(const Book& book, const Table& table) {
  const auto found = std::ranges::find_if(
      book.grids, [&](const Grid& grid) { return &grid.table() == &table; });
  return found == book.grids.end() ? nullptr : &*found;
}

std::vector<std::string> MissingTables(const Book& book) {
  std::vector<std::string> missing;
  for (const Table& table : TheLayout().tables) {
    if (table.required && GridOf(book, table) == nullptr) {
      missing.push_back(table.name);
    }
  }
  return missing;
}

void ExpectColumns(const Grid& grid, Report& report) {
  if (!grid.usable()) return;
  for (int i = 0; i < std::ssize(grid.table().columns); ++i) {
    const Column& column = grid.table().columns[i];
    if (column.required && !grid.Has(i) && !grid.IsMisspelled(i)) {
      report.Add(grid.LocateHeader(),
                 absl::StrCat("needs a column `", column.name, "`"));
    }
  }
}

}  // namespace

Book OpenBook(std::vector<sheets::Sheet> sheets, Report& report) {
  Book book;
  for (const sheets::Sheet& sheet : sheets) {
    if (!IsTableNamedAsNotes(sheet)) continue;
    report.Add(
        {sheet.place},
        absl::StrCat("is named as notes, but has the columns of a table; "
                     "name it ",
                     text::Quote(TableNamed(sheet.name)->name),
                     " to use it, or start its name with #"));
    book.legible = false;
  }
  DropOtherSheets(sheets);
  for (sheets::Sheet& sheet : sheets) {
    const Table* table = TableNamed(sheet.name);
    if (table == nullptr) {
      report.Add({sheet.place}, UnknownTable(sheet.name));
      book.legible = false;
      continue;
    }
    if (const Grid* twin = GridOf(book, *table)) {
      report.Add({sheet.place},
                 absl::StrCat("is a second table of ", table->name, ", beside ",
                              Spot{twin->LocateHeader().sheet}.ToString()));
      book.legible = false;
      continue;
    }
    book.end_marks.Take(table->name, sheet);
    const Grid& grid =
        book.grids.emplace_back(std::move(sheet), *table, report);
    book.legible = book.legible && grid.usable();
  }
  std::ranges::sort(book.grids, {},
                    [](const Grid& grid) { return &grid.table(); });
  return book;
}

bool LacksNoTable(const Book& book) { return MissingTables(book).empty(); }

void ExpectWhole(Book& book, Report& report) {
  const std::vector<std::string> missing = MissingTables(book);
  if (missing.empty()) {
    for (const Grid& grid : book.grids) ExpectColumns(grid, report);
    book.legible = book.legible && !book.end_marks.ReportMissingTables(report);
    return;
  }
  // Otherwise they may be there, under names that a fault has queried.
  if (book.legible) {
    report.Add({book.grids.front().LocateHeader().sheet},
               absl::StrCat("a whole catalog also needs ",
                            absl::StrJoin(missing, ", "),
                            "; for an overlay, give `base` in settings"));
  }
  book.legible = false;
}

}  // namespace lanesim::tables
