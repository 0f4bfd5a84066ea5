// Reads the cells of one worksheet's XML. Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_WORKSHEET_H_
#define LANESIM_SIM_BASE_SPREADSHEET_WORKSHEET_H_

#include <pugixml.hpp>
#include <vector>

#include "absl/status/status.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/base/spreadsheet/sheet_builder.h"
#include "sim/base/spreadsheet/styles.h"

namespace lanesim::spreadsheet {

// Holds the parts of a workbook that the cells of all its worksheets refer to.
struct WorkbookContext {
  std::vector<Cell> strings;
  CellStyles styles;
  // False if the stored results of formulas may be placeholders or stale.
  bool calculated = true;
};

// Returns false if the root element of a workbook or a worksheet says that the
// stored values of its formulas cannot be trusted.
bool IsCalculated(pugi::xml_node root);

// Reads the strings that cells refer to by index. `table` is the root of their
// part, or empty.
std::vector<Cell> ReadSharedStrings(pugi::xml_node table);

// Puts the worksheet's cells into `builder`, and stops at the first error. A
// cell with no usable value is not an error, since it may be in a column that
// nobody reads. It becomes kUnreadable.
absl::Status ReadWorksheet(pugi::xml_node worksheet,
                           const WorkbookContext& context,
                           SheetBuilder& builder);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_WORKSHEET_H_
