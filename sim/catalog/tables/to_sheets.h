// Writes a catalog as the tables of docs/tables.md. It is thread-safe.

#ifndef LANESIM_SIM_CATALOG_TABLES_TO_SHEETS_H_
#define LANESIM_SIM_CATALOG_TABLES_TO_SHEETS_H_

#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/base/spreadsheet/sheet.h"

namespace lanesim::tables {

// `catalog` must have passed its check. Importing the sheets gives it back,
// except for empty messages that have no effect, such as `filter {}`.
std::vector<spreadsheet::Sheet> ToSheets(const v1::Catalog& catalog);

// Returns the sheets of ToSheets with the marks of end_mark.h added. A workbook
// needs no marks, since a zip file that is cut short cannot be opened.
std::vector<spreadsheet::Sheet> ToCsvSheets(const v1::Catalog& catalog);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_TO_SHEETS_H_
