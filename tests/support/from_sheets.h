// Imports tables from memory, without the catalog's own check. Thread-safe.

#ifndef LANESIM_TESTS_SUPPORT_FROM_SHEETS_H_
#define LANESIM_TESTS_SUPPORT_FROM_SHEETS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/draft.h"

namespace lanesim::tables {

// Converts `sheets` to a draft. Errors are InvalidArgument, one fault a line:
//
//   tables/units.csv: row 3, column I (hp): "15%" is a percentage, ...
absl::StatusOr<catalog::Draft> FromSheets(
    std::vector<spreadsheet::Sheet> sheets);

}  // namespace lanesim::tables

#endif  // LANESIM_TESTS_SUPPORT_FROM_SHEETS_H_
