#include "tests/support/from_sheets.h"

#include <utility>

#include "sim/tables/import.h"
#include "sim/tables/report.h"

namespace lanesim::tables {

absl::StatusOr<catalog::Draft> FromSheets(std::vector<sheets::Sheet> sheets) {
  Report report;
  Import import = ImportSheets(std::move(sheets), report);
  if (!report.empty()) return report.ToStatus();
  return std::move(import.draft);
}

}  // namespace lanesim::tables
