// Finds likely mistakes in a legal catalog, such as a day that no run reaches.
// They are not faults, because `--set economy.days=10` must work without
// further edits.

#ifndef LANESIM_SIM_CATALOG_WARNINGS_H_
#define LANESIM_SIM_CATALOG_WARNINGS_H_

#include <string>
#include <vector>

#include "sim/catalog/catalog.h"

namespace lanesim::catalog {

// Each warning starts with a key, as `--set` spells it. It is thread-safe.
std::vector<std::string> Warnings(const Catalog& catalog);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_WARNINGS_H_
