// A draft is a catalog as one file gives it. It has been read, but it has been
// neither merged with its base nor checked.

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
  // Returns the place of a value in the file. For a value that the file leaves
  // out, it returns the place of the message that would hold it.
  PlaceFinder place_of;
  // Returns whether the file gives the value, even as 0 or as an empty list. An
  // overlay changes only the values that it gives.
  std::function<bool(const Path&)> gives;
  // If set, this rewords or drops each line of an error that is about this
  // file. The line already starts with its place.
  LineEditor edit_fault{};
  // If true, an error may hint that the file lacks `base: "builtin"`.
  bool may_be_overlay = true;
};

// Reads the draft in a file or a folder. It returns NotFound if there is none,
// and for other bad input InvalidArgument with a line for each fault.
using DraftReader =
    std::function<absl::StatusOr<Draft>(const std::string& path)>;

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_DRAFT_H_
