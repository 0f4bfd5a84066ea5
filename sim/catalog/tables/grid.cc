#include "sim/catalog/tables/grid.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/ids.h"
#include "sim/catalog/tables/cell_text.h"
#include "sim/catalog/tables/number.h"

namespace lanesim::tables {
namespace {

using ::lanesim::spreadsheet::Cell;

bool IsFilled(const Cell& cell) { return !cell.text.empty(); }

// Returns whether the cell has a value that is not merged down from above.
bool IsOwnValue(const Cell& cell) {
  return IsFilled(cell) && !cell.repeats_above;
}

bool IsRowNumber(const std::string& text) {
  return !text.empty() && absl::c_all_of(text, absl::ascii_isdigit);
}

bool IsCheckbox(const ColumnSchema& column) {
  return column.role == ColumnSchema::Role::kValue &&
         (column.fields.back()->type() ==
              google::protobuf::FieldDescriptor::TYPE_BOOL ||
          IsSwitch(*column.fields.back()));
}

void NormalizeCell(Cell& cell) {
  cell.text = std::string(Trim(cell.text));
  if (IsSpreadsheetError(cell.text))
    cell = {"is the error " + cell.text, Cell::Kind::kUnreadable};
}

// Returns an ending for an error about a heading that `table` lacks, which says
// where that column belongs. It is empty if no table has the column.
std::string WhereColumnIs(const std::string& heading,
                          const TableSchema& table) {
  const bool has_passives = table.row_kind == TableSchema::RowKind::kEntries &&
                            AbilitiesOf(table) != nullptr &&
                            table.name != "orders";
  const std::string key = MatchKey(heading);
  std::vector<std::string> homes;
  for (const TableSchema& other : GetWorkbookSchema().tables) {
    const auto column = std::ranges::find(
        other.columns, key,
        [](const ColumnSchema& each) { return MatchKey(each.name); });
    if (column == other.columns.end()) continue;
    if (has_passives && other.name == "passives" && !column->fields.empty() &&
        column->fields.back()->containing_type() ==
            v1::Modifiers::descriptor()) {
      return absl::StrCat("; it is a modifier, so give the ", table.noun,
                          " a row in `passives`, which has that column");
    }
    homes.push_back(absl::StrCat("`", other.name, "`"));
  }
  return homes.empty() ? ""
                       : "; it is a column of " + absl::StrJoin(homes, ", ");
}

}  // namespace

Grid::Grid(spreadsheet::Sheet sheet, const TableSchema& table,
           TableFaults& faults)
    : sheet_(std::move(sheet)),
      schema_(&table),
      sheet_column_(table.columns.size(), CellLocation::kAll),
      misspelled_(table.columns.size()) {
  for (std::vector<Cell>& row : sheet_.rows)
    absl::c_for_each(row, NormalizeCell);
  for (const ColumnSchema& column : table.columns)
    match_keys_.push_back(MatchKey(column.name));
  header_ = FindHeader();
  if (header_ == CellLocation::kAll) {
    faults.Add({sheet_.place},
               absl::StrCat("no row names the columns, such as `",
                            table.columns.front().name, "`"));
    return;
  }
  MatchColumns(faults);
  if (!usable_) return;
  ExpandMergedHeadings();
  for (int row = 0; row < std::ssize(sheet_.rows); ++row) {
    if (!HoldsData(row)) continue;
    if (row < header_) {
      CheckTitle(row, faults);
    } else if (!IsUnusedRow(row) && !IsCommentedOut(row, faults)) {
      rows_.push_back(row);
    }
  }
  CheckMerges(faults);
  for (const int row : rows_) CheckUnheadedCells(row, faults);
  // This drops the rows that have text only outside the table's columns.
  std::erase_if(rows_, [&](int row) {
    return std::ranges::none_of(
        sheet_column_, [&](int at) { return IsOwnValue(SheetCell(row, at)); });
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

CellLocation Grid::Locate(int row, int column) const {
  if (column == CellLocation::kAll) return {sheet_.place, row};
  return {sheet_.place, row, sheet_column_[column],
          schema_->columns[column].name};
}

int Grid::ColumnNamed(const std::string& heading) const {
  if (IsMarkedAsNotes(heading)) return CellLocation::kAll;
  const auto found = absl::c_find(match_keys_, MatchKey(heading));
  return found == match_keys_.end()
             ? CellLocation::kAll
             : static_cast<int>(found - match_keys_.begin());
}

int Grid::FindHeader() const {
  int header = CellLocation::kAll;
  int64_t most = 0;
  for (int row = 0; row < std::ssize(sheet_.rows); ++row) {
    const int64_t named =
        std::ranges::count_if(sheet_.rows[row], [this](const Cell& cell) {
          return IsFilled(cell) && ColumnNamed(cell.text) != CellLocation::kAll;
        });
    if (named > most) {
      most = named;
      header = row;
    }
  }
  return header;
}

void Grid::MatchColumns(TableFaults& faults) {
  std::vector<int> unknown;
  for (int at = 0; at < std::ssize(sheet_.rows[header_]); ++at) {
    const std::string& heading = SheetCell(header_, at).text;
    const int column = ColumnNamed(heading);
    if (column == CellLocation::kAll) {
      if (!heading.empty()) unknown.push_back(at);
    } else if (Has(column)) {
      faults.Add({sheet_.place, header_, at},
                 absl::StrCat("a second column ", text::Quote(heading)));
    } else {
      sheet_column_[column] = at;
    }
  }
  for (const int at : unknown) {
    if (!HoldsNotes(at)) ReportUnknown(at, faults);
  }
  usable_ = true;
  for (int key = 0; key < schema_->keys; ++key) {
    if (Has(key)) continue;
    usable_ = false;
    if (IsMisspelled(key)) continue;
    faults.Add(LocateHeader(), absl::StrCat("needs a column `",
                                            schema_->columns[key].name, "`"));
  }
}

bool Grid::HoldsNotes(int sheet_column) const {
  const std::string& heading = SheetCell(header_, sheet_column).text;
  if (!IsNotesName(heading)) return false;
  if (IsMarkedAsNotes(heading)) return true;
  // Numbers under "hp (see note)" are not notes, unless `hp` is there too.
  const std::string key = MatchKey(heading);
  bool names_missing = false;
  for (int column = 0; column < std::ssize(sheet_column_); ++column)
    names_missing |= !Has(column) && key.starts_with(match_keys_[column]);
  for (int row = header_ + 1; names_missing && row < std::ssize(sheet_.rows);
       ++row) {
    const Cell& cell = SheetCell(row, sheet_column);
    if (IsFilled(cell) && ReadNumber(cell, "").ok()) return false;
  }
  return true;
}

void Grid::ReportUnknown(int sheet_column, TableFaults& faults) {
  const std::string& heading = SheetCell(header_, sheet_column).text;
  std::vector<std::string_view> missing;
  for (int column = 0; column < std::ssize(sheet_column_); ++column) {
    if (!Has(column)) missing.push_back(schema_->columns[column].name);
  }
  if (const auto meant = text::FindSuggestion(heading, missing))
    misspelled_[ColumnNamed(std::string(*meant))] = true;
  faults.Add({sheet_.place, header_, sheet_column},
             absl::StrCat("unknown column ", text::Quote(heading),
                          " (start a column of notes with #)",
                          faults.full() ? "" : WhereColumnIs(heading, *schema_),
                          text::DidYouMean(heading, missing)));
}

int Grid::CountColumns(int64_t first, int64_t last) const {
  return static_cast<int>(std::ranges::count_if(
      sheet_column_, [&](int at) { return at >= first && at <= last; }));
}

void Grid::ExpandMergedHeadings() {
  std::vector<Cell>& headings = sheet_.rows[header_];
  for (const spreadsheet::CellRange& merge : sheet_.merges) {
    if (merge.first_row > header_ || merge.last_row < header_) continue;
    const bool is_of_table =
        CountColumns(merge.first_column, merge.first_column) > 0;
    const int64_t end = merge.last_column + 1;
    headings.resize(std::max(std::ssize(headings), end));
    for (int64_t at = merge.first_column + 1; at < end; ++at) {
      if (is_of_table) {
        under_merged_heading_.insert(at);
      } else {
        headings[at] = {"notes"};
      }
    }
    // A heading that is merged downwards is not a value of the rows that it
    // spans.
    for (int64_t row = header_ + 1; row <= merge.last_row; ++row) {
      if (merge.first_column < std::ssize(sheet_.rows[row]))
        sheet_.rows[row][merge.first_column] = {};
    }
  }
}

bool Grid::HoldsData(int row) const {
  const std::vector<Cell>& cells = sheet_.rows[row];
  const auto first = absl::c_find_if(cells, IsFilled);
  const bool repeats_header = std::ranges::all_of(sheet_column_, [&](int at) {
    return SheetCell(row, at).text == SheetCell(header_, at).text;
  });
  if (first == cells.end() || repeats_header || IsComment(At(row, 0).text))
    return false;
  // A name or a note may start with #, so a row that has its key is no comment.
  return !IsComment(first->text) || IsFilled(At(row, 0));
}

bool Grid::IsUnusedRow(int row) const {
  for (int at = 0; at < std::ssize(sheet_.rows[row]); ++at) {
    const Cell& cell = SheetCell(row, at);
    if (!IsOwnValue(cell) || cell.kind == Cell::Kind::kHiddenZero) continue;
    const auto column = absl::c_find(sheet_column_, at) - sheet_column_.begin();
    const bool is_of_table = column < std::ssize(sheet_column_);
    if (!is_of_table && IsFilled(SheetCell(header_, at))) continue;
    const bool unticked = is_of_table && IsCheckbox(schema_->columns[column])
                              ? ReadYesOrNo(cell.text) == false
                              : column > 0 && FoldCell(cell.text) == "false";
    if (!unticked) return false;
  }
  return true;
}

bool Grid::IsCommentedOut(int row, TableFaults& faults) const {
  bool leads = true;
  for (int at = 0; at < std::ssize(sheet_.rows[row]); ++at) {
    leads = leads && CountColumns(at, at) == 0;
    const std::string& text = SheetCell(row, at).text;
    if (!IsComment(text) || CountColumns(at, at) > 0) continue;
    const std::string rest = MatchKey(text);
    const bool is_number = text.starts_with('#') && IsRowNumber(rest);
    // "#12" is a row's number, unless a neighbouring row has one without the #.
    const bool numbers_row = is_number &&
                             !IsRowNumber(SheetCell(row - 1, at).text) &&
                             (row + 1 == std::ssize(sheet_.rows) ||
                              !IsRowNumber(SheetCell(row + 1, at).text));
    const bool is_remark = !leads && !rest.empty();
    if (numbers_row || is_remark) continue;
    const bool is_under_notes = !MatchKey(SheetCell(header_, at).text).empty();
    if (leads && !is_number && (rest.empty() || !is_under_notes)) return true;
    faults.Add(
        {sheet_.place, row, at},
        absl::StrCat(
            text::Quote(text),
            " may be a note, or may comment out the row; start the row's `",
            schema_->columns.front().name,
            "` with # to leave it out, or change this cell to keep it"));
    return false;
  }
  return false;
}

void Grid::CheckMerges(TableFaults& faults) {
  std::set<int> titles;
  for (const spreadsheet::CellRange& merge : sheet_.merges) {
    if (CountColumns(merge.first_column + 1, merge.last_column) == 0) continue;
    const auto found = std::ranges::lower_bound(rows_, merge.first_row);
    if (found == rows_.end() || *found > merge.last_row) continue;
    const int row = *found;
    const int first = static_cast<int>(merge.first_column);
    const std::string& shown = SheetCell(row, first).text;
    const bool is_title =
        first <= sheet_column_.front() &&
        merge.last_column >= sheet_column_.front() &&
        CountColumns(first, merge.last_column) > 1 &&
        !catalog::IsWellFormedId(shown) &&
        std::ranges::none_of(sheet_column_, [&](int at) {
          return at != first && IsOwnValue(SheetCell(row, at));
        });
    if (is_title) {
      titles.insert(row);
    } else {
      faults.Add(
          {sheet_.place, row, first},
          absl::StrCat(text::Quote(shown),
                       " is in cells that are merged across columns; "
                       "unmerge them, and give each column its own value"));
    }
  }
  std::erase_if(rows_, [&](int row) { return titles.contains(row); });
}

// Sorting a sheet together with its header can leave data above the header.
void Grid::CheckTitle(int row, TableFaults& faults) const {
  if (catalog::IsWellFormedId(At(row, 0).text) &&
      !At(header_, 0).repeats_above &&
      absl::c_count_if(sheet_.rows[row], IsFilled) > 1) {
    faults.Add(Locate(row),
               absl::StrCat("looks like data, but is above the header in row ",
                            header_ + 1, "; move it down, or start it with #"));
  }
}

// Reports values in columns without a heading. A remark there is harmless. But
// a number may have been pushed there by an unquoted 1,200, and if the table
// lacks a column, these may be its values.
void Grid::CheckUnheadedCells(int row, TableFaults& faults) const {
  const bool complete =
      !absl::c_linear_search(sheet_column_, CellLocation::kAll);
  const int rightmost = std::ranges::max(sheet_column_);
  for (int at = 0; at < std::ssize(sheet_.rows[row]); ++at) {
    const Cell& cell = SheetCell(row, at);
    if (IsFilled(cell) && under_merged_heading_.contains(at)) {
      faults.Add({sheet_.place, row, at},
                 absl::StrCat(text::Quote(cell.text),
                              " is under a heading that is merged across "
                              "columns; unmerge it, and name each column"));
      continue;
    }
    if (!IsFilled(cell) || IsFilled(SheetCell(header_, at)) ||
        IsComment(cell.text) ||
        (complete && (at < rightmost || !ReadNumber(cell, "").ok()))) {
      continue;
    }
    faults.Add({sheet_.place, row, at},
               absl::StrCat(text::Quote(cell.text),
                            " is under no heading; name the column, or put "
                            "quotes around a cell that holds a comma"));
  }
}

}  // namespace lanesim::tables
