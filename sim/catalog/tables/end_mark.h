// Marks exported CSV files, so that an import notices if one is cut short or
// missing.
//
//   id,hp,# lanesim export
//   boss,450,
//   squire,120,# end
//
// The mark is a cell in an extra column of notes, so that a script that reads
// the file sees only real rows. Editing the table may move it to any row.

#ifndef LANESIM_SIM_CATALOG_TABLES_END_MARK_H_
#define LANESIM_SIM_CATALOG_TABLES_END_MARK_H_

#include <string>
#include <vector>

#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/tables/table_faults.h"

namespace lanesim::tables {

// Marks each sheet that has rows, and lists the marked sheets in the first one,
// which must be the settings.
void AddEndMarks(std::vector<spreadsheet::Sheet>& sheets);

// Collects the marks of one catalog's tables. It is not thread-safe.
class EndMarks {
 public:
  // Removes the marks from `sheet`, which holds `table`, and remembers them.
  void Extract(const std::string& table, spreadsheet::Sheet& sheet);

  // These two return whether they reported a fault. Tables without marks pass.
  // Do not call them for an overlay, which may copy any part of an export.
  bool ReportCutTables(TableFaults& faults) const;
  bool ReportMissingTables(TableFaults& faults) const;

 private:
  struct Marked {
    std::string table;
    std::string place;
    bool has_rows = false;
    // The column that has the marks' heading, if there is one.
    int column = CellLocation::kAll;
    bool has_end = false;
  };

  std::vector<Marked> tables_;
  // The tables that had rows when they were exported, and the cell that lists
  // them.
  std::vector<std::string> listed_;
  CellLocation list_location_;
};

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_END_MARK_H_
