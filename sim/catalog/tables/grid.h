// A sheet seen as one table of the layout: its header found, its columns
// matched by name, and its titles, comments and notes set aside.
//
// Columns are numbered as in the Table, wherever the sheet has them. Rows are
// numbered as in the sheet. Thread-safe once made.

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
  // Reports what is wrong with the sheet's shape.
  Grid(spreadsheet::Sheet sheet, const TableSchema& table, TableFaults& faults);

  const TableSchema& schema() const { return *schema_; }
  // False, after a fault, if it lacks a key column. It then has no rows.
  bool usable() const { return usable_; }
  // The rows that hold data.
  const std::vector<int>& rows() const { return rows_; }

  bool Has(int column) const {
    return sheet_column_[column] != CellLocation::kAll;
  }
  // Whether it is missing, and a fault has named it as what a heading meant.
  bool IsMisspelled(int column) const { return misspelled_[column]; }
  // Trimmed. Empty in a column that the sheet lacks.
  const spreadsheet::Cell& At(int row, int column) const;

  // The cell, or its row if `column` is CellLocation::kAll or missing.
  CellLocation Locate(int row, int column = CellLocation::kAll) const;
  CellLocation LocateHeader() const { return Locate(header_); }

 private:
  const spreadsheet::Cell& SheetCell(int row, int sheet_column) const;
  // CellLocation::kAll if the heading is none of the table's.
  int ColumnNamed(const std::string& heading) const;
  // The row that names most columns, or CellLocation::kAll.
  int FindHeader() const;
  void MatchColumns(TableFaults& faults);
  // For a column that is not the table's.
  bool HoldsNotes(int sheet_column) const;
  void ReportUnknown(int sheet_column, TableFaults& faults);
  // How many of the sheet's columns from `first` to `last` are the table's.
  int CountColumns(int64_t first, int64_t last) const;
  // Lets a merged heading stand over each of its columns.
  void ExpandMergedHeadings();
  bool HoldsData(int row) const;
  // Whether it has nothing of its own but notes and unticked checkboxes.
  bool IsUnusedRow(int row) const;
  // Whether a column that is not the table's has a # for the row. Where that
  // may as well open a note, it is a fault.
  bool IsCommentedOut(int row, TableFaults& faults) const;
  // Drops the titles that are merged across the table, and reports any other
  // value that is merged over a column which is not its own.
  void CheckMerges(TableFaults& faults);
  void CheckTitle(int row, TableFaults& faults) const;
  void CheckUnheadedCells(int row, TableFaults& faults) const;

  spreadsheet::Sheet sheet_;
  const TableSchema* schema_;
  // These three are by the table's column.
  std::vector<std::string> match_keys_;
  std::vector<int> sheet_column_;
  std::vector<bool> misspelled_;
  // The sheet's columns that share a heading of the table with the one before.
  std::set<int64_t> under_merged_heading_;
  int header_ = CellLocation::kAll;
  bool usable_ = false;
  std::vector<int> rows_;
};

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_GRID_H_
