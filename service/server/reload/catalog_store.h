// The catalogs that a server holds, kept in step with their files.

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
  // At most one of these two. Neither means the built-in catalog.
  std::string file{};
  std::string folder{};
  // As for catalog::Load. They apply to every catalog, so that a file keeps its
  // version when it stops being the current one.
  std::vector<std::string> settings{};
};

// One bad catalog makes the whole set bad. Errors are as catalog::Load's.
absl::StatusOr<std::shared_ptr<CatalogStore>> OpenCatalogStore(
    const CatalogSource& source);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RELOAD_CATALOG_STORE_H_
