// Reads as much of a catalog as faulty tables allow, so that the catalog's own
// check can add its faults to theirs. Thread-safe.

#ifndef LANESIM_SIM_TABLES_IMPORT_H_
#define LANESIM_SIM_TABLES_IMPORT_H_

#include <functional>
#include <vector>

#include "sim/catalog/draft.h"
#include "sim/catalog/path.h"
#include "sim/sheets/sheet.h"
#include "sim/tables/loans.h"
#include "sim/tables/report.h"

namespace lanesim::tables {

struct Import {
  catalog::Draft draft;
  // False, after a fault, if too much is missing for a check to make sense.
  bool worth_checking = false;
  // Whether the check's fault at a path may only follow from a reported one.
  std::function<bool(const catalog::Path&)> explains;
  std::vector<Loan> loans;
};

// `sheets` may be anything. A lone table of entries, abilities or parts is an
// overlay on the built-in catalog.
Import ImportSheets(std::vector<sheets::Sheet> sheets, Report& report);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_TABLES_IMPORT_H_
