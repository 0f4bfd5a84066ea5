#include "service/server/calls/find_rulebook.h"

#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"

namespace lanesim::server {

absl::StatusOr<SharedRules> FindRulebook(std::string_view catalog_version,
                                         std::string_view economy_version,
                                         const CatalogSet& catalogs) {
  ASSIGN_OR_RETURN(const auto catalog,
                   catalogs.Find(catalog_version, economy_version));
  auto rules = catalogs.rulebooks.Get(
      catalog, [&] { return run::Rulebook::Create(catalog); });
  if (rules.ok()) return rules;
  return text::WithReason(
      v1::REASON_CATALOG_LACKS_RULES,
      absl::FailedPreconditionError(rules.status().message()));
}

}  // namespace lanesim::server
