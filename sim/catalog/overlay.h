// Merges an overlay into its base, by the rules in docs/catalog.md. First
// `remove` is applied. Then entries and abilities merge by id, and any other
// value or list that the overlay gives replaces the base's. It is thread-safe.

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

// A catalog that needs no further base, but has not been checked yet.
struct MergedCatalog {
  v1::Catalog catalog;
  // Starts a fault's line with the place in whichever file gave the value.
  LineEditor locate;
  // If set, this returns lines to append to an error, which point out likely
  // causes such as a misspelled id. The caller must drop empty lines.
  std::function<std::vector<std::string>(const v1::Catalog&, const Faults&)>
      hints{};
};

// Fails only for bad keys in `remove`, with an InvalidArgument that lists them.
absl::StatusOr<MergedCatalog> ApplyOverlay(MergedCatalog base, Draft overlay);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_OVERLAY_H_
