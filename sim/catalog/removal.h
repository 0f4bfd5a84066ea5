// Applies an overlay's `remove` list to its base, and remembers what it
// removed.

#ifndef LANESIM_SIM_CATALOG_REMOVAL_H_
#define LANESIM_SIM_CATALOG_REMOVAL_H_

#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/draft.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {

class RemovedPaths {
 public:
  static constexpr int kMaxKeys = 1'000;

  // Removes from `base` what the overlay's keys name. All keys are read first,
  // so positions refer to the original `base`. An error is InvalidArgument,
  // lists the bad keys, and leaves `base` unchanged.
  static absl::StatusOr<RemovedPaths> Apply(const Draft& overlay,
                                            v1::Catalog& base);

  // Returns the path that the value now at `path` had before the removal.
  Path Before(Path path) const;

 private:
  explicit RemovedPaths(std::vector<Path> paths) : paths_(std::move(paths)) {}

  // The paths are sorted: a message comes before its fields, and the elements
  // of a list are in order.
  std::vector<Path> paths_;
};

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_REMOVAL_H_
