// The catalogs that a server holds at one moment.

#ifndef LANESIM_SERVICE_SERVER_CALLS_CATALOG_SET_H_
#define LANESIM_SERVICE_SERVER_CALLS_CATALOG_SET_H_

#include <memory>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/catalog/catalog.h"

namespace lanesim::server {

struct CatalogSet {
  // The catalog with that version, or for an empty one the current catalog.
  // FailedPrecondition if there is none.
  absl::StatusOr<std::shared_ptr<const catalog::Catalog>> Find(
      std::string_view version) const;

  // The current one first, and then others of distinct versions.
  std::vector<std::shared_ptr<const catalog::Catalog>> catalogs;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CATALOG_SET_H_
