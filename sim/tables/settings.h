// Reads the table `settings`: a row for each value of the catalog itself.

#ifndef LANESIM_SIM_TABLES_SETTINGS_H_
#define LANESIM_SIM_TABLES_SETTINGS_H_

#include "lanesim/v1/catalog.pb.h"
#include "sim/tables/grid.h"
#include "sim/tables/report.h"
#include "sim/tables/sources.h"

namespace lanesim::tables {

// Returns false if a fault leaves it in doubt whether there is a `base`.
bool ReadSettings(const Grid& grid, v1::Catalog& catalog, Sources& sources,
                  Report& report);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_TABLES_SETTINGS_H_
