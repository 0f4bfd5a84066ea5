// Loads a catalog in any of its forms: tables, text or JSON. Both functions are
// thread-safe.
//
//   LoadCatalog("tables", {"units.der_freischutz.attack=140"})

#ifndef LANESIM_SIM_CATALOG_TABLES_LOAD_H_
#define LANESIM_SIM_CATALOG_TABLES_LOAD_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "sim/catalog/catalog.h"

namespace lanesim::tables {

// Works like catalog::Load, but `path` or an overlay's base may also be a
// folder of tables, one table or a workbook. An error lists the faults of
// cells, and then those of the catalog's check that no bad cell explains.
absl::StatusOr<std::shared_ptr<const catalog::Catalog>> LoadCatalog(
    const std::string& path, absl::Span<const std::string> settings);

// Returns a warning for each workbook in the folder `path`, unless its name
// marks it as notes. LoadCatalog skips workbooks in a folder, and fails if one
// has a table's name.
std::vector<std::string> UnreadWorkbooks(const std::string& path);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_LOAD_H_
