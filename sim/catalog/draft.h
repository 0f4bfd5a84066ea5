// A catalog as a file gives it: read, but neither laid over its base nor
// checked.

#ifndef LANESIM_SIM_CATALOG_DRAFT_H_
#define LANESIM_SIM_CATALOG_DRAFT_H_

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/faults.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {

struct Draft {
  v1::Catalog catalog;
  // The place of a value or, for one that the file leaves out, of what would
  // hold it.
  PlaceFinder place_of;
  // Whether the file gives the value, be it 0 or empty. An overlay changes only
  // what it gives. For a whole list that is empty, whether the file says so.
  std::function<bool(const Path&)> gives;
};

// Reads a file or a folder. A missing one is NotFound, and other bad input is
// InvalidArgument with one fault a line.
using DraftReader =
    std::function<absl::StatusOr<Draft>(const std::string& path)>;

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_DRAFT_H_
