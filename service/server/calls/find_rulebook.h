// Finds the rules that a call about runs or accounts is played under.

#ifndef LANESIM_SERVICE_SERVER_CALLS_FIND_RULEBOOK_H_
#define LANESIM_SERVICE_SERVER_CALLS_FIND_RULEBOOK_H_

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "service/server/calls/catalog_set.h"
#include "sim/run/rulebook.h"

namespace lanesim::server {

using SharedRules = std::shared_ptr<const run::Rulebook>;

// Returns the rulebook of the catalog that CatalogSet::Find gives for those
// versions. Returns FailedPrecondition if there is no such catalog, or if it
// has no economy. Thread-safe.
absl::StatusOr<SharedRules> FindRulebook(std::string_view catalog_version,
                                         std::string_view economy_version,
                                         const CatalogSet& catalogs);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_FIND_RULEBOOK_H_
