// Reads the table `settings`, which has a row for each value that belongs to
// the catalog itself and to no entry.

#ifndef LANESIM_SIM_CATALOG_TABLES_SETTINGS_H_
#define LANESIM_SIM_CATALOG_TABLES_SETTINGS_H_

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/tables/grid.h"
#include "sim/catalog/tables/source_map.h"
#include "sim/catalog/tables/table_faults.h"

namespace lanesim::tables {

// Returns false if a fault leaves it unclear whether the catalog has a `base`.
bool ReadSettings(const Grid& grid, v1::Catalog& catalog, SourceMap& sources,
                  TableFaults& faults);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_SETTINGS_H_
