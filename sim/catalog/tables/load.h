// Loads a catalog in any of its forms: tables, text or JSON. Thread-safe.
//
//   Load("tables", {"units.der_freischutz.attack=140"})

#ifndef LANESIM_SIM_CATALOG_TABLES_LOAD_H_
#define LANESIM_SIM_CATALOG_TABLES_LOAD_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "sim/catalog/catalog.h"

namespace lanesim::tables {

// As catalog::Load, but `path` or an overlay's base may also be a folder of
// tables, one table or a workbook. The faults of cells are listed together with
// those of the catalog's check, less any that only follow from a bad cell.
absl::StatusOr<std::shared_ptr<const catalog::Catalog>> LoadCatalog(
    const std::string& path, absl::Span<const std::string> settings);

// A warning for each workbook in the folder `path`, unless it is named as
// notes. Load refuses only those that are named as tables.
std::vector<std::string> UnreadWorkbooks(const std::string& path);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_LOAD_H_
