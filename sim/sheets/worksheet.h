// Reads the cells of one worksheet's XML. Thread-safe.

#ifndef LANESIM_SIM_SHEETS_WORKSHEET_H_
#define LANESIM_SIM_SHEETS_WORKSHEET_H_

#include <pugixml.hpp>
#include <vector>

#include "absl/status/status.h"
#include "sim/sheets/builder.h"
#include "sim/sheets/sheet.h"
#include "sim/sheets/styles.h"

namespace lanesim::sheets {

// What the cells of all worksheets depend on.
struct Lookups {
  std::vector<Cell> strings;
  Styles styles;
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
absl::Status ReadWorksheet(pugi::xml_node worksheet, const Lookups& lookups,
                           SheetBuilder& builder);

}  // namespace lanesim::sheets

#endif  // LANESIM_SIM_SHEETS_WORKSHEET_H_
