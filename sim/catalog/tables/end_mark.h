// Lets a folder of CSV files say where each of them ends, and which there are.
// Thread-safe.
//
//   id,hp,# lanesim export
//   boss,450,
//   squire,120,# end
//
// The mark is a cell in a last column of notes, and not a row, so that a script
// meets only real rows. It may end up in any row when the table is edited.

#ifndef LANESIM_SIM_CATALOG_TABLES_END_MARK_H_
#define LANESIM_SIM_CATALOG_TABLES_END_MARK_H_

#include <string>
#include <vector>

#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/tables/table_faults.h"

namespace lanesim::tables {

// Marks each of an export's `sheets` that has rows, and lists those in the
// first, which must be the settings.
void AddEndMarks(std::vector<spreadsheet::Sheet>& sheets);

// Gathers the marks of one catalog's tables.
class EndMarks {
 public:
  // Takes the marks out of `sheet`, which holds `table`.
  void Take(const std::string& table, spreadsheet::Sheet& sheet);

  // These two are for a whole catalog, since an overlay may copy any part of an
  // export. Tables that have no marks pass. Each returns whether it reported a
  // fault.
  bool ReportCutTables(TableFaults& faults) const;
  bool ReportMissingTables(TableFaults& faults) const;

 private:
  struct Marked {
    std::string table;
    std::string place;
    bool has_rows = false;
    // Where the heading of the marks is, if there is one.
    int column = CellLocation::kAll;
    bool has_end = false;
  };

  std::vector<Marked> tables_;
  // The tables that had rows when they were exported, and the cell that says
  // so.
  std::vector<std::string> listed_;
  CellLocation list_location_;
};

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_END_MARK_H_
