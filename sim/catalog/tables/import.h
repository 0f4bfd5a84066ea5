// Reads as much of a catalog as faulty tables allow, so that the catalog's own
// check can add its faults to theirs. Thread-safe.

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
  // False, after a fault, if too much is missing for a check to make sense.
  bool worth_checking = false;
  // Whether the check's fault at a path may only follow from a reported one.
  std::function<bool(const catalog::Path&)> is_secondary_fault;
  std::vector<BaseReference> base_references;
};

// `sheets` may be anything. A lone table of entries, abilities or parts is an
// overlay on the built-in catalog.
ImportResult ImportSheets(std::vector<spreadsheet::Sheet> sheets,
                          TableFaults& faults);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_IMPORT_H_
