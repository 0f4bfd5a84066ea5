// A Grid presents a sheet as one of the catalog's tables. It finds the header,
// matches the columns by name, and skips titles, comments and notes.
//
// Columns are numbered as in the TableSchema, wherever the sheet has them. Rows
// are numbered as in the sheet. A grid is immutable and thread-safe.

#ifndef LANESIM_SIM_CATALOG_TABLES_GRID_H_
#define LANESIM_SIM_CATALOG_TABLES_GRID_H_

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/tables/schema.h"
#include "sim/catalog/tables/table_faults.h"

namespace lanesim::tables {

class Grid {
 public:
  // Adds to `faults` whatever is wrong with the sheet's headings and shape.
  Grid(spreadsheet::Sheet sheet, const TableSchema& table, TableFaults& faults);

  const TableSchema& schema() const { return *schema_; }
  // Returns false if the sheet lacks a key column. A fault has then been
  // reported, and the grid has no rows.
  bool usable() const { return usable_; }
  // Returns the numbers of the rows that hold data.
  const std::vector<int>& rows() const { return rows_; }

  bool Has(int column) const {
    return sheet_column_[column] != CellLocation::kAll;
  }
  // Returns whether the column is missing, and an unknown heading has been
  // reported as a likely misspelling of it.
  bool IsMisspelled(int column) const { return misspelled_[column]; }
  // Returns the trimmed cell, which is empty if the sheet lacks the column.
  const spreadsheet::Cell& At(int row, int column) const;

  // Returns the cell's location, or its row's if `column` is kAll or missing.
  CellLocation Locate(int row, int column = CellLocation::kAll) const;
  CellLocation LocateHeader() const { return Locate(header_); }

 private:
  const spreadsheet::Cell& SheetCell(int row, int sheet_column) const;
  // Returns the table's column with this heading, or CellLocation::kAll.
  int ColumnNamed(const std::string& heading) const;
  // Returns the row that names the most columns, or CellLocation::kAll.
  int FindHeader() const;
  void MatchColumns(TableFaults& faults);
  // Returns whether a column with an unknown heading holds notes.
  bool HoldsNotes(int sheet_column) const;
  void ReportUnknown(int sheet_column, TableFaults& faults);
  // Counts the sheet's columns from `first` to `last` that belong to the table.
  int CountColumns(int64_t first, int64_t last) const;
  // Applies a merged heading to each of the columns that it spans.
  void ExpandMergedHeadings();
  bool HoldsData(int row) const;
  // Returns whether the row holds nothing but notes, unticked checkboxes,
  // hidden zeros and values that are merged down from above.
  bool IsUnusedRow(int row) const;
  // Returns whether a # in a column outside the table comments out the row. If
  // the # could as well start a note, it reports a fault.
  bool IsCommentedOut(int row, TableFaults& faults) const;
  // Drops the rows of titles that are merged across the table, and reports any
  // other value that is merged across columns.
  void CheckMerges(TableFaults& faults);
  // Reports a row above the header that looks like data, and not like a title.
  void CheckTitle(int row, TableFaults& faults) const;
  void CheckUnheadedCells(int row, TableFaults& faults) const;

  spreadsheet::Sheet sheet_;
  const TableSchema* schema_;
  // These three are indexed by the table's column.
  std::vector<std::string> match_keys_;
  std::vector<int> sheet_column_;
  std::vector<bool> misspelled_;
  // The sheet's columns that a merged table heading spans, after its first.
  std::set<int64_t> under_merged_heading_;
  int header_ = CellLocation::kAll;
  bool usable_ = false;
  std::vector<int> rows_;
};

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_GRID_H_
