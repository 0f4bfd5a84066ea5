// Finds the casts that a catalog's own numbers rule out or make endless, for
// Warnings. It is thread-safe.

#ifndef LANESIM_SIM_CATALOG_ENERGY_WARNINGS_H_
#define LANESIM_SIM_CATALOG_ENERGY_WARNINGS_H_

#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"

namespace lanesim::catalog {

// Adds a warning for each cost that its unit cannot pay, for each effect of
// a unit that its cast is too cheap to run, and for each `energy` ability that
// pays for itself. `catalog` must have passed Check.
void WarnOfEnergy(const v1::Catalog& catalog,
                  std::vector<std::string>& warnings);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_ENERGY_WARNINGS_H_
