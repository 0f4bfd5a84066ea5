// Finds how an overlay that a command is to write can name the catalog that it
// changes.

#ifndef LANESIM_SERVICE_CLI_FILES_PATCH_BASE_H_
#define LANESIM_SERVICE_CLI_FILES_PATCH_BASE_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "sim/catalog/catalog.h"

namespace lanesim::cli {

struct PatchBase {
  // The value of the overlay's `base`.
  std::string name;
  std::shared_ptr<const catalog::Catalog> catalog;
};

// Loads the catalog at `catalog_path` as an overlay at `patch_path` would,
// which need not exist yet. An empty `catalog_path` is the built-in catalog.
// The name is a relative path, unless a symbolic link would mislead one. A
// catalog that cannot be a base, such as a pipe, gives InvalidArgument.
absl::StatusOr<PatchBase> FindPatchBase(const std::string& catalog_path,
                                        const std::string& patch_path);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_PATCH_BASE_H_
