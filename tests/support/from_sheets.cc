#include "tests/support/from_sheets.h"

#include <utility>

#include "sim/catalog/tables/import.h"
#include "sim/catalog/tables/table_faults.h"

namespace lanesim::tables {

absl::StatusOr<catalog::Draft> FromSheets(
    std::vector<spreadsheet::Sheet> sheets) {
  TableFaults faults;
  ImportResult import = ImportSheets(std::move(sheets), faults);
  if (!faults.empty()) return faults.ToStatus();
  return std::move(import.draft);
}

}  // namespace lanesim::tables
