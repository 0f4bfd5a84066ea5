// Lays out the meta report's tables as the sheets of a spreadsheet.

#ifndef LANESIM_SERVICE_CLI_PRINT_META_SHEETS_H_
#define LANESIM_SERVICE_CLI_PRINT_META_SHEETS_H_

#include <vector>

#include "lanesim/v1/meta.pb.h"
#include "sim/base/spreadsheet/sheet.h"

namespace lanesim::cli {

// Each sheet starts with a header row, and every other row ends with the
// report's stamp. It is thread-safe.
std::vector<spreadsheet::Sheet> MetaSheets(const v1::MetaReport& report);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_META_SHEETS_H_
