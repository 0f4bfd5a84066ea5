#include "service/server/calls/find_rulebook.h"

#include <string_view>

#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"

namespace lanesim::server {

absl::StatusOr<SharedRules> FindRulebook(std::string_view catalog_version,
                                         std::string_view economy_version,
                                         const CatalogSet& catalogs) {
  ASSIGN_OR_RETURN(const auto catalog,
                   catalogs.Find(catalog_version, economy_version));
  return catalogs.rulebooks.Get(
      catalog, [&] { return run::RulebookForRequests(catalog); });
}

}  // namespace lanesim::server
