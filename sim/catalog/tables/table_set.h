// Tells which sheet is which table. Thread-safe.

#ifndef LANESIM_SIM_CATALOG_TABLES_TABLE_SET_H_
#define LANESIM_SIM_CATALOG_TABLES_TABLE_SET_H_

#include <vector>

#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/tables/end_mark.h"
#include "sim/catalog/tables/grid.h"
#include "sim/catalog/tables/table_faults.h"

namespace lanesim::tables {

struct TableSet {
  // In the layout's order, and at most one for each table.
  std::vector<Grid> grids;
  // False, after a fault, if some sheet's rows could not be made out.
  bool readable = true;
  EndMarks end_marks;
};

// Passes over the sheets that are plainly no table. A sheet's name need only
// contain its table's, as a download's does: "Balance - units (1)".
TableSet IdentifyTables(std::vector<spreadsheet::Sheet> sheets,
                        TableFaults& faults);

// Whether `book` has each table that a whole catalog needs.
bool HasRequiredTables(const TableSet& tables);

// Reports the tables and columns that a whole catalog needs and `book` lacks.
// Without some table it is no longer legible. It must have one at least.
void ExpectCompleteCatalog(TableSet& tables, TableFaults& faults);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_TABLE_SET_H_
