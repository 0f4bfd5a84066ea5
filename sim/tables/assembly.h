// Puts the rows of entries, abilities and their parts together as a catalog.

#ifndef LANESIM_SIM_TABLES_ASSEMBLY_H_
#define LANESIM_SIM_TABLES_ASSEMBLY_H_

#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/tables/book.h"
#include "sim/tables/loans.h"
#include "sim/tables/report.h"
#include "sim/tables/sources.h"

namespace lanesim::tables {

// Adds to `catalog`, which holds its settings alone. In an overlay, a row may
// belong to an entry or an ability that has no row of its own. That is added
// with only its id, and is returned as a loan.
std::vector<Loan> Assemble(const Book& book, v1::Catalog& catalog,
                           Sources& sources, Report& report);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_TABLES_ASSEMBLY_H_
