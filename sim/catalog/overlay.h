// Lays an overlay over its base. docs/catalog.md gives the rules: `remove` goes
// first, entries and abilities merge by id, and any other value or list that
// the overlay gives replaces the base's. Thread-safe.

#ifndef LANESIM_SIM_CATALOG_OVERLAY_H_
#define LANESIM_SIM_CATALOG_OVERLAY_H_

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/draft.h"
#include "sim/catalog/faults.h"

namespace lanesim::catalog {

// A catalog that has no `base`, and is not yet checked.
struct MergedCatalog {
  v1::Catalog catalog;
  // The place in whichever file the value came from.
  PlaceFinder place_of;
  // Lines that point at a likely slip behind the faults of `catalog`. Optional.
  std::function<std::vector<std::string>(const v1::Catalog&, const Faults&)>
      hints{};
};

// InvalidArgument lists the bad keys of `remove`.
absl::StatusOr<MergedCatalog> ApplyOverlay(MergedCatalog base, Draft overlay);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_OVERLAY_H_
