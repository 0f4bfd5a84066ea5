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
  // The catalog with those versions, of which an empty one fits any, the
  // current catalog first. FailedPrecondition if there is none.
  absl::StatusOr<std::shared_ptr<const catalog::Catalog>> Find(
      std::string_view version, std::string_view economy_version = {}) const;

  // The current one first, and then others that differ in either version.
  std::vector<std::shared_ptr<const catalog::Catalog>> catalogs;

  // What calls derive from a catalog, at a cost that grows with its size.
  PerCatalog<absl::StatusOr<std::shared_ptr<const run::Rulebook>>> rulebooks =
      {};
  PerCatalog<std::string> get_catalog_responses = {};
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CATALOG_SET_H_
