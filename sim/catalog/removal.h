// Takes out of a catalog what an overlay's `remove` names. Not thread-safe.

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

  // Every key is read before anything goes, so a position is one in `base` as
  // it was. InvalidArgument lists the bad keys, and leaves `base` unchanged.
  static absl::StatusOr<RemovedPaths> Apply(const Draft& overlay,
                                            v1::Catalog& base);

  // Where what is now at `path` was before the removal.
  Path Before(Path path) const;

 private:
  explicit RemovedPaths(std::vector<Path> paths) : paths_(std::move(paths)) {}

  // Parents before what they hold, and the elements of a list in order.
  std::vector<Path> paths_;
};

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_REMOVAL_H_
