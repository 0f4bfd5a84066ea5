// Works out which sheet holds which table, and whether any table is missing.

#ifndef LANESIM_SIM_CATALOG_TABLES_TABLE_SET_H_
#define LANESIM_SIM_CATALOG_TABLES_TABLE_SET_H_

#include <vector>

#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/tables/end_mark.h"
#include "sim/catalog/tables/grid.h"
#include "sim/catalog/tables/table_faults.h"

namespace lanesim::tables {

struct TableSet {
  // The grids, at most one for each table, in the WorkbookSchema's order.
  std::vector<Grid> grids;
  // This is false if a reported fault kept some sheet's rows from being read.
  bool readable = true;
  EndMarks end_marks;
};

// Makes a grid of each sheet, skipping those that are clearly no table. A
// sheet's name need only contain its table's, as in "Balance - units (1)".
TableSet IdentifyTables(std::vector<spreadsheet::Sheet> sheets,
                        TableFaults& faults);

// Returns whether `tables` has every table that a catalog without a base needs.
bool HasRequiredTables(const TableSet& tables);

// Reports the tables and columns that a catalog without a base needs and that
// `tables` lacks. A missing table clears `readable`. There must be a grid.
void ExpectCompleteCatalog(TableSet& tables, TableFaults& faults);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_TABLE_SET_H_
