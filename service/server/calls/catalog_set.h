// The catalogs that a server holds at one moment.

#ifndef LANESIM_SERVICE_SERVER_CALLS_CATALOG_SET_H_
#define LANESIM_SERVICE_SERVER_CALLS_CATALOG_SET_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "service/server/calls/per_catalog.h"
#include "sim/catalog/catalog.h"

namespace lanesim::run {
class Rulebook;
}  // namespace lanesim::run

namespace lanesim::server {

struct CatalogSet {
  // Returns the first catalog that matches `version` and `economy_version`, or
  // FailedPrecondition if there is none. An empty version matches any.
  absl::StatusOr<std::shared_ptr<const catalog::Catalog>> Find(
      std::string_view version, std::string_view economy_version = {}) const;

  // The current catalog is first. No two have the same pair of versions.
  std::vector<std::shared_ptr<const catalog::Catalog>> catalogs;

  // These cache values that calls derive from a catalog, at a cost that grows
  // with its size.
  PerCatalog<absl::StatusOr<std::shared_ptr<const run::Rulebook>>> rulebooks =
      {};
  PerCatalog<std::string> get_catalog_responses = {};
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CATALOG_SET_H_
