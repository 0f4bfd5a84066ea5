// Puts the rows of entries, abilities and their parts together as a catalog.

#ifndef LANESIM_SIM_CATALOG_TABLES_ASSEMBLY_H_
#define LANESIM_SIM_CATALOG_TABLES_ASSEMBLY_H_

#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/tables/base_index.h"
#include "sim/catalog/tables/source_map.h"
#include "sim/catalog/tables/table_faults.h"
#include "sim/catalog/tables/table_set.h"

namespace lanesim::tables {

// Adds to `catalog`, which holds its settings alone. In an overlay, a row may
// belong to an entry or an ability that has no row of its own. That is added
// with only its id, and is returned as a loan.
std::vector<BaseReference> Assemble(const TableSet& tables,
                                    v1::Catalog& catalog, SourceMap& sources,
                                    TableFaults& faults);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_ASSEMBLY_H_
