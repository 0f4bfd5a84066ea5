// The meta report's tables, for a spreadsheet. Thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_META_SHEETS_H_
#define LANESIM_SERVICE_CLI_PRINT_META_SHEETS_H_

#include <vector>

#include "lanesim/v1/meta.pb.h"
#include "sim/base/spreadsheet/sheet.h"

namespace lanesim::cli {

// The first row of each is its header, and every other ends with the stamp.
std::vector<spreadsheet::Sheet> MetaSheets(const v1::MetaReport& report);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_META_SHEETS_H_
