// A sheet seen as one table of the layout: its header found, its columns
// matched by name, and its titles, comments and notes set aside.
//
// Columns are numbered as in the Table, wherever the sheet has them. Rows are
// numbered as in the sheet. Thread-safe once made.

#ifndef LANESIM_SIM_TABLES_GRID_H_
#define LANESIM_SIM_TABLES_GRID_H_

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "sim/sheets/sheet.h"
#include "sim/tables/layout.h"
#include "sim/tables/report.h"

namespace lanesim::tables {

class Grid {
 public:
  // Reports what is wrong with the sheet's shape.
  Grid(sheets::Sheet sheet, const Table& table, Report& report);

  const Table& table() const { return *table_; }
  // False, after a fault, if it lacks a key column. It then has no rows.
  bool usable() const { return usable_; }
  // The rows that hold data.
  const std::vector<int>& rows() const { return rows_; }

  bool Has(int column) const { return sheet_column_[column] != Spot::kAll; }
  // Whether it is missing, and a fault has named it as what a heading meant.
  bool IsMisspelled(int column) const { return misspelled_[column]; }
  // Trimmed. Empty in a column that the sheet lacks.
  const sheets::Cell& At(int row, int column) const;

  // The cell, or its row if `column` is Spot::kAll or missing.
  Spot Locate(int row, int column = Spot::kAll) const;
  Spot LocateHeader() const { return Locate(header_); }

 private:
  const sheets::Cell& SheetCell(int row, int sheet_column) const;
  // Spot::kAll if the heading is none of the table's.
  int ColumnNamed(const std::string& heading) const;
  // The row that names most columns, or Spot::kAll.
  int FindHeader() const;
  void MatchColumns(Report& report);
  // For a column that is not the table's.
  bool HoldsNotes(int sheet_column) const;
  void ReportUnknown(int sheet_column, Report& report);
  // How many of the sheet's columns from `first` to `last` are the table's.
  int CountColumns(int64_t first, int64_t last) const;
  // Lets a merged heading stand over each of its columns.
  void SpreadHeadings();
  bool HoldsData(int row) const;
  // Whether it has nothing of its own but notes and unticked checkboxes.
  bool IsSpare(int row) const;
  // Whether a column that is not the table's has a # for the row. Where that
  // may as well open a note, it is a fault.
  bool IsCommentedOut(int row, Report& report) const;
  // Drops the titles that are merged across the table, and reports any other
  // value that is merged over a column which is not its own.
  void CheckMerges(Report& report);
  void CheckTitle(int row, Report& report) const;
  void CheckStrays(int row, Report& report) const;

  sheets::Sheet sheet_;
  const Table* table_;
  // These three are by the table's column.
  std::vector<std::string> squeezed_names_;
  std::vector<int> sheet_column_;
  std::vector<bool> misspelled_;
  // The sheet's columns that share a heading of the table with the one before.
  std::set<int64_t> under_merged_heading_;
  int header_ = Spot::kAll;
  bool usable_ = false;
  std::vector<int> rows_;
};

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_TABLES_GRID_H_
