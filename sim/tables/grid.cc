#include "sim/tables/grid.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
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

// A row that has only what the row above shares with it is no row of its own.
bool IsOwn(const Cell& cell) { return IsFilled(cell) && !cell.repeats_above; }

bool IsRowNumber(const std::string& text) {
  return !text.empty() && absl::c_all_of(text, absl::ascii_isdigit);
}

bool IsCheckbox(const Column& column) {
  return column.role == Column::Role::kValue &&
         column.fields.back()->type() ==
             google::protobuf::FieldDescriptor::TYPE_BOOL;
}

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
  SpreadHeadings();
  for (int row = 0; row < std::ssize(sheet_.rows); ++row) {
    if (!HoldsData(row)) continue;
    if (row < header_) {
      CheckTitle(row, report);
    } else if (!IsSpare(row) && !IsCommentedOut(row, report)) {
      rows_.push_back(row);
    }
  }
  CheckMerges(report);
  for (const int row : rows_) CheckStrays(row, report);
  // What is left of a row that holds only a note.
  std::erase_if(rows_, [&](int row) {
    return std::ranges::none_of(
        sheet_column_, [&](int at) { return IsOwn(SheetCell(row, at)); });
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
  if (IsMarkedAsNotes(heading)) return Spot::kAll;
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
      if (!heading.empty()) unknown.push_back(at);
    } else if (Has(column)) {
      report.Add({sheet_.place, header_, at},
                 absl::StrCat("a second column ", text::Quote(heading)));
    } else {
      sheet_column_[column] = at;
    }
  }
  for (const int at : unknown) {
    if (!HoldsNotes(at)) ReportUnknown(at, report);
  }
  usable_ = true;
  for (int key = 0; key < table_->keys; ++key) {
    if (Has(key)) continue;
    usable_ = false;
    if (IsMisspelled(key)) continue;
    report.Add(LocateHeader(), absl::StrCat("needs a column `",
                                            table_->columns[key].name, "`"));
  }
}

bool Grid::HoldsNotes(int sheet_column) const {
  const std::string& heading = SheetCell(header_, sheet_column).text;
  if (!NamesNotes(heading)) return false;
  if (IsMarkedAsNotes(heading)) return true;
  // Numbers under "hp (see note)" are not notes, unless `hp` is there too.
  const std::string squeezed = Squeeze(heading);
  bool names_missing = false;
  for (int column = 0; column < std::ssize(sheet_column_); ++column)
    names_missing |=
        !Has(column) && squeezed.starts_with(squeezed_names_[column]);
  for (int row = header_ + 1; names_missing && row < std::ssize(sheet_.rows);
       ++row) {
    const Cell& cell = SheetCell(row, sheet_column);
    if (IsFilled(cell) && ReadNumber(cell, "").ok()) return false;
  }
  return true;
}

void Grid::ReportUnknown(int sheet_column, Report& report) {
  const std::string& heading = SheetCell(header_, sheet_column).text;
  std::vector<std::string_view> missing;
  for (int column = 0; column < std::ssize(sheet_column_); ++column) {
    if (!Has(column)) missing.push_back(table_->columns[column].name);
  }
  if (const auto meant = text::Suggestion(heading, missing)) {
    misspelled_[ColumnNamed(std::string(*meant))] = true;
  }
  report.Add({sheet_.place, header_, sheet_column},
             absl::StrCat("unknown column ", text::Quote(heading),
                          " (start a column of notes with #)",
                          text::DidYouMean(heading, missing)));
}

int Grid::CountColumns(int64_t first, int64_t last) const {
  return static_cast<int>(std::ranges::count_if(
      sheet_column_, [&](int at) { return at >= first && at <= last; }));
}

void Grid::SpreadHeadings() {
  std::vector<Cell>& headings = sheet_.rows[header_];
  for (const sheets::Range& merge : sheet_.merges) {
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
    // A heading that reaches down is no value of the rows beside it.
    for (int64_t row = header_ + 1; row <= merge.last_row; ++row) {
      if (merge.first_column < std::ssize(sheet_.rows[row])) {
        sheet_.rows[row][merge.first_column] = {};
      }
    }
  }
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

bool Grid::IsSpare(int row) const {
  for (int at = 0; at < std::ssize(sheet_.rows[row]); ++at) {
    const Cell& cell = SheetCell(row, at);
    if (!IsOwn(cell) || cell.kind == Cell::Kind::kHiddenZero) continue;
    const auto column = absl::c_find(sheet_column_, at) - sheet_column_.begin();
    const bool is_of_table = column < std::ssize(sheet_column_);
    if (!is_of_table && IsFilled(SheetCell(header_, at))) continue;
    const bool unticked = is_of_table && IsCheckbox(table_->columns[column])
                              ? ReadYesOrNo(cell.text) == false
                              : column > 0 && Fold(cell.text) == "false";
    if (!unticked) return false;
  }
  return true;
}

bool Grid::IsCommentedOut(int row, Report& report) const {
  bool leads = true;
  for (int at = 0; at < std::ssize(sheet_.rows[row]); ++at) {
    leads = leads && CountColumns(at, at) == 0;
    const std::string& text = SheetCell(row, at).text;
    if (!IsComment(text) || CountColumns(at, at) > 0) continue;
    const std::string rest = Squeeze(text);
    const bool is_number = text.starts_with('#') && IsRowNumber(rest);
    // "#12" numbers its row, unless the rows around it do without the sign.
    const bool numbers_row = is_number &&
                             !IsRowNumber(SheetCell(row - 1, at).text) &&
                             (row + 1 == std::ssize(sheet_.rows) ||
                              !IsRowNumber(SheetCell(row + 1, at).text));
    const bool is_remark = !leads && !rest.empty();
    if (numbers_row || is_remark) continue;
    const bool is_under_notes = !Squeeze(SheetCell(header_, at).text).empty();
    if (leads && !is_number && (rest.empty() || !is_under_notes)) return true;
    report.Add(
        {sheet_.place, row, at},
        absl::StrCat(
            text::Quote(text),
            " may be a note, or may comment out the row; start the row's `",
            table_->columns.front().name,
            "` with # to leave it out, or change this cell to keep it"));
    return false;
  }
  return false;
}

void Grid::CheckMerges(Report& report) {
  std::set<int> titles;
  for (const sheets::Range& merge : sheet_.merges) {
    if (CountColumns(merge.first_column + 1, merge.last_column) == 0) continue;
    const auto found = std::ranges::lower_bound(rows_, merge.first_row);
    if (found == rows_.end() || *found > merge.last_row) continue;
    const int row = *found;
    const int first = static_cast<int>(merge.first_column);
    const std::string& shown = SheetCell(row, first).text;
    const bool is_title = first <= sheet_column_.front() &&
                          merge.last_column >= sheet_column_.front() &&
                          CountColumns(first, merge.last_column) > 1 &&
                          !catalog::IsWellFormedId(shown) &&
                          std::ranges::none_of(sheet_column_, [&](int at) {
                            return at != first && IsOwn(SheetCell(row, at));
                          });
    if (is_title) {
      titles.insert(row);
    } else {
      report.Add(
          {sheet_.place, row, first},
          absl::StrCat(text::Quote(shown),
                       " is in cells that are merged across columns; "
                       "unmerge them, and give each column its own value"));
    }
  }
  std::erase_if(rows_, [&](int row) { return titles.contains(row); });
}

// Sorting a sheet along with its header leaves data above it.
void Grid::CheckTitle(int row, Report& report) const {
  if (catalog::IsWellFormedId(At(row, 0).text) &&
      !At(header_, 0).repeats_above &&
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
    if (IsFilled(cell) && under_merged_heading_.contains(at)) {
      report.Add({sheet_.place, row, at},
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
    report.Add({sheet_.place, row, at},
               absl::StrCat(text::Quote(cell.text),
                            " is under no heading; name the column, or put "
                            "quotes around a cell that holds a comma"));
  }
}

}  // namespace lanesim::tables
