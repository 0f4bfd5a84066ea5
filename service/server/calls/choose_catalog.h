// Finds the catalog that a request pins, and applies its `catalog_changes`.

#ifndef LANESIM_SERVICE_SERVER_CALLS_CHOOSE_CATALOG_H_
#define LANESIM_SERVICE_SERVER_CALLS_CHOOSE_CATALOG_H_

#include <cstdint>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "service/server/calls/catalog_set.h"
#include "service/server/calls/prepared_call.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/changes.h"

namespace lanesim::server {

struct ChosenCatalog {
  // The catalog before the changes, and the one to play with.
  std::shared_ptr<const catalog::Catalog> base;
  std::shared_ptr<const catalog::Catalog> catalog;
  // This set holds `catalog`, and caches what is derived from it. It is valid
  // until the handler returns.
  std::shared_ptr<const CatalogSet> set;
  // The memory that the call must reserve for a changed catalog, since the call
  // may outlast that catalog's place in the cache.
  int64_t bytes = 0;
};

// The versions are as for CatalogSet::Find. It may pause. Thread-safe.
absl::StatusOr<ChosenCatalog> ChooseCatalog(std::string_view version,
                                            std::string_view economy_version,
                                            const catalog::Changes& changes,
                                            const HandlerContext& context);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CHOOSE_CATALOG_H_
