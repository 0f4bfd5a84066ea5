// Finds the rules that a call about runs or accounts is played under.

#ifndef LANESIM_SERVICE_SERVER_CALLS_FIND_RULEBOOK_H_
#define LANESIM_SERVICE_SERVER_CALLS_FIND_RULEBOOK_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "service/server/calls/catalog_set.h"
#include "sim/run/steps.h"

namespace lanesim::server {

using run::SharedRules;

// Returns the rulebook of the catalog that CatalogSet::Find gives for those
// versions. Returns FailedPrecondition if there is no such catalog, or if it
// has no economy. Thread-safe.
absl::StatusOr<SharedRules> FindRulebook(std::string_view catalog_version,
                                         std::string_view economy_version,
                                         const CatalogSet& catalogs);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_FIND_RULEBOOK_H_
