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

// What the cells of all worksheets depend on.
struct WorkbookContext {
  std::vector<Cell> strings;
  CellStyles styles;
  // False if the values that are stored for formulas may be placeholders, or
  // out of date.
  bool calculated = true;
};

// What the root of a workbook, or of a worksheet, says of Lookups::calculated.
bool IsCalculated(pugi::xml_node root);

// `table` is the root of the shared strings, or empty.
std::vector<Cell> ReadSharedStrings(pugi::xml_node table);

// Stops at the first fault. A cell with no usable value is not one: it is
// kUnreadable, since it may be in a column that nobody reads.
absl::Status ReadWorksheet(pugi::xml_node worksheet,
                           const WorkbookContext& context,
                           SheetBuilder& builder);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_WORKSHEET_H_
