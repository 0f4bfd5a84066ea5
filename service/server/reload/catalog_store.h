// Loads the catalogs that a server holds, and reloads them when their files
// change.

#ifndef LANESIM_SERVICE_SERVER_RELOAD_CATALOG_STORE_H_
#define LANESIM_SERVICE_SERVER_RELOAD_CATALOG_STORE_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "service/server/calls/catalog_set.h"
#include "service/server/reload/reloading_store.h"

namespace lanesim::server {

using CatalogStore = ReloadingStore<CatalogSet>;

struct CatalogSource {
  // Set at most one of these. With neither, the built-in catalog is served.
  std::string file{};
  std::string folder{};
  // The `--set` overrides, as catalog::Load takes them. They apply to every
  // catalog, so that a file keeps its version when it is no longer current.
  std::vector<std::string> settings{};
};

// Fails if any one of the catalogs is bad, with the error from catalog::Load.
absl::StatusOr<std::shared_ptr<CatalogStore>> OpenCatalogStore(
    const CatalogSource& source);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RELOAD_CATALOG_STORE_H_
