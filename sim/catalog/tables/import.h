// Converts sheets to a draft catalog. It reads on after a faulty cell, so that
// the catalog's check can report its own faults in the same error.

#ifndef LANESIM_SIM_CATALOG_TABLES_IMPORT_H_
#define LANESIM_SIM_CATALOG_TABLES_IMPORT_H_

#include <functional>
#include <vector>

#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/draft.h"
#include "sim/catalog/path.h"
#include "sim/catalog/tables/base_index.h"
#include "sim/catalog/tables/table_faults.h"

namespace lanesim::tables {

struct ImportResult {
  catalog::Draft draft;
  // This is false if reported faults have left too little for a useful check.
  bool worth_checking = false;
  // Returns whether the check's fault at a path may merely follow from a bad
  // cell that has been reported already.
  std::function<bool(const catalog::Path&)> is_secondary_fault;
  std::vector<BaseReference> base_references;
};

// Imports `sheets`, which may hold anything. A single table other than the
// settings is an overlay on the built-in catalog. It is thread-safe.
ImportResult ImportSheets(std::vector<spreadsheet::Sheet> sheets,
                          TableFaults& faults);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_IMPORT_H_
