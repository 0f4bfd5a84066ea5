#include "sim/tables/grid.h"

#include <algorithm>
#include <iterator>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "sim/catalog/ids.h"
#include "sim/tables/escape.h"
#include "sim/tables/number.h"
#include "sim/tables/words.h"
#include "sim/text/quote.h"
#include "sim/text/suggest.h"

namespace lanesim::tables {
namespace {

using ::lanesim::sheets::Cell;

bool IsFilled(const Cell& cell) { return !cell.text.empty(); }

void Tidy(Cell& cell) {
  cell.text = std::string(Trim(cell.text));
  if (IsSpreadsheetError(cell.text)) {
    cell = {"is the error " + cell.text, Cell::Kind::kUnreadable};
  }
}

}  // namespace

Grid::Grid(sheets::Sheet sheet, const Table& table, Report& report)
    : sheet_(std::move(sheet)),
      table_(&table),
      sheet_column_(table.columns.size(), Spot::kAll),
      misspelled_(table.columns.size()) {
  for (std::vector<Cell>& row : sheet_.rows) absl::c_for_each(row, Tidy);
  for (const Column& column : table.columns) {
    squeezed_names_.push_back(Squeeze(column.name));
  }
  header_ = FindHeader();
  if (header_ == Spot::kAll) {
    report.Add({sheet_.place},
               absl::StrCat("no row names the columns, such as `",
                            table.columns.front().name, "`"));
    return;
  }
  MatchColumns(report);
  if (!usable_) return;
  for (int row = 0; row < std::ssize(sheet_.rows); ++row) {
    if (!HoldsData(row)) continue;
    if (row < header_) {
      CheckTitle(row, report);
    } else {
      CheckStrays(row, report);
      rows_.push_back(row);
    }
  }
  // What is left of a row that holds only a note.
  std::erase_if(rows_, [&](int row) {
    return std::ranges::none_of(
        sheet_column_, [&](int at) { return IsFilled(SheetCell(row, at)); });
  });
}

const Cell& Grid::SheetCell(int row, int sheet_column) const {
  static const Cell* const kEmpty = new Cell;
  const std::vector<Cell>& cells = sheet_.rows[row];
  return sheet_column >= 0 && sheet_column < std::ssize(cells)
             ? cells[sheet_column]
             : *kEmpty;
}

const Cell& Grid::At(int row, int column) const {
  return SheetCell(row, sheet_column_[column]);
}

Spot Grid::Locate(int row, int column) const {
  if (column == Spot::kAll) return {sheet_.place, row};
  return {sheet_.place, row, sheet_column_[column],
          table_->columns[column].name};
}

int Grid::ColumnNamed(const std::string& heading) const {
  if (IsComment(heading) || heading.starts_with("_")) return Spot::kAll;
  const auto found = absl::c_find(squeezed_names_, Squeeze(heading));
  return found == squeezed_names_.end()
             ? Spot::kAll
             : static_cast<int>(found - squeezed_names_.begin());
}

int Grid::FindHeader() const {
  int header = Spot::kAll;
  int64_t most = 0;
  for (int row = 0; row < std::ssize(sheet_.rows); ++row) {
    const int64_t named =
        std::ranges::count_if(sheet_.rows[row], [this](const Cell& cell) {
          return IsFilled(cell) && ColumnNamed(cell.text) != Spot::kAll;
        });
    if (named > most) {
      most = named;
      header = row;
    }
  }
  return header;
}

void Grid::MatchColumns(Report& report) {
  std::vector<int> unknown;
  for (int at = 0; at < std::ssize(sheet_.rows[header_]); ++at) {
    const std::string& heading = SheetCell(header_, at).text;
    const int column = ColumnNamed(heading);
    if (column == Spot::kAll) {
      if (!heading.empty() && !NamesNotes(heading)) unknown.push_back(at);
    } else if (Has(column)) {
      report.Add({sheet_.place, header_, at},
                 absl::StrCat("a second column ", text::Quote(heading)));
    } else {
      sheet_column_[column] = at;
    }
  }
  for (const int at : unknown) ReportUnknown(at, report);
  usable_ = true;
  for (int key = 0; key < table_->keys; ++key) {
    if (Has(key)) continue;
    usable_ = false;
    if (IsMisspelled(key)) continue;
    report.Add(LocateHeader(), absl::StrCat("needs a column `",
                                            table_->columns[key].name, "`"));
  }
}

void Grid::ReportUnknown(int sheet_column, Report& report) {
  const std::string& heading = SheetCell(header_, sheet_column).text;
  std::vector<std::string_view> missing;
  for (int column = 0; column < std::ssize(sheet_column_); ++column) {
    if (!Has(column)) missing.push_back(table_->columns[column].name);
  }
  if (!missing.empty()) {
    misspelled_[ColumnNamed(std::string(text::Nearest(heading, missing)))] =
        true;
  }
  report.Add({sheet_.place, header_, sheet_column},
             absl::StrCat("unknown column ", text::Quote(heading),
                          " (start a column of notes with #)",
                          text::DidYouMean(heading, missing)));
}

bool Grid::HoldsData(int row) const {
  const std::vector<Cell>& cells = sheet_.rows[row];
  const auto first = absl::c_find_if(cells, IsFilled);
  const bool repeats_header = std::ranges::all_of(sheet_column_, [&](int at) {
    return SheetCell(row, at).text == SheetCell(header_, at).text;
  });
  if (first == cells.end() || repeats_header || IsComment(At(row, 0).text)) {
    return false;
  }
  // A name or a note may open with #, so a row that has its key is no comment.
  return !IsComment(first->text) || IsFilled(At(row, 0));
}

// Sorting a sheet along with its header leaves data above it.
void Grid::CheckTitle(int row, Report& report) const {
  if (catalog::IsWellFormedId(At(row, 0).text) &&
      absl::c_count_if(sheet_.rows[row], IsFilled) > 1) {
    report.Add(Locate(row),
               absl::StrCat("looks like data, but is above the header in row ",
                            header_ + 1, "; move it down, or start it with #"));
  }
}

// A remark in the margin is harmless. But a number there may be the end of a
// row that an unquoted 1,200 has pushed along, and a missing column may have
// lost only its heading.
void Grid::CheckStrays(int row, Report& report) const {
  const bool complete = !absl::c_linear_search(sheet_column_, Spot::kAll);
  const int rightmost = std::ranges::max(sheet_column_);
  for (int at = 0; at < std::ssize(sheet_.rows[row]); ++at) {
    const Cell& cell = SheetCell(row, at);
    if (!IsFilled(cell) || IsFilled(SheetCell(header_, at)) ||
        IsComment(cell.text) ||
        (complete && (at < rightmost || !ReadNumber(cell, "").ok()))) {
      continue;
    }
    report.Add({sheet_.place, row, at},
               absl::StrCat(text::Quote(cell.text),
                            " is under no heading; name the column, or put "
                            "quotes around a cell that holds a comma"));
  }
}

}  // namespace lanesim::tables
