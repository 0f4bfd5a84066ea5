// What a legal catalog holds that no run can meet, or that looks like a slip.
// These are not faults: `--set economy.days=10` must play without further
// edits.

#ifndef LANESIM_SIM_CATALOG_WARNINGS_H_
#define LANESIM_SIM_CATALOG_WARNINGS_H_

#include <string>
#include <vector>

#include "sim/catalog/catalog.h"

namespace lanesim::catalog {

// Each opens with a key, as `--set` spells it. Thread-safe.
std::vector<std::string> Warnings(const Catalog& catalog);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_WARNINGS_H_
