// Changes one number of a catalog message, as `--set` asks.
//
//   units.der_freischutz.attack=140
//   equipment.smiling_husk.abilities.heal.effects.0.amount=150
//
// key.h says how a key is spelled.

#ifndef LANESIM_SIM_CATALOG_SET_NUMBER_H_
#define LANESIM_SIM_CATALOG_SET_NUMBER_H_

#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {

// Applies "KEY=VALUE" and returns the number's path. It leaves the number's
// range for Check to verify. An error is InvalidArgument, and leaves `catalog`
// unchanged.
absl::StatusOr<Path> SetNumber(const std::string& setting,
                               v1::Catalog& catalog);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_SET_NUMBER_H_
