// Builds a catalog from the rows of its tables.

#ifndef LANESIM_SIM_CATALOG_TABLES_ASSEMBLY_H_
#define LANESIM_SIM_CATALOG_TABLES_ASSEMBLY_H_

#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/tables/base_index.h"
#include "sim/catalog/tables/grid.h"
#include "sim/catalog/tables/source_map.h"
#include "sim/catalog/tables/table_faults.h"
#include "sim/catalog/tables/table_set.h"

namespace lanesim::tables {

// Reads the table `settings`, which has a row for each value that belongs to no
// entry. Returns false if a fault leaves it unclear whether there is a `base`.
bool ReadSettings(const Grid& grid, v1::Catalog& catalog, SourceMap& sources,
                  TableFaults& faults);

// Adds the other rows to `catalog`, which so far holds only its settings. In an
// overlay, a row may belong to an entry or an ability that has no row of its
// own. Such an owner is added with only its id, and a reference to it is
// returned, so that the caller can look for it in the base.
std::vector<BaseReference> Assemble(const TableSet& tables,
                                    v1::Catalog& catalog, SourceMap& sources,
                                    TableFaults& faults);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_ASSEMBLY_H_
