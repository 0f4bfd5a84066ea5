// Answers the requests that take a run through its steps, for the server and
// for the C interface alike. Unlike run.h, these functions check all that they
// are given, and each error has a reason. All are thread-safe.
//
//   ASSIGN_OR_RETURN(const SharedRules rules, RulesOfRequest(request, find));
//   ASSIGN_OR_RETURN(auto response, ApplyStep(*rules, request, ghosts));

#ifndef LANESIM_SIM_RUN_STEPS_H_
#define LANESIM_SIM_RUN_STEPS_H_

#include <memory>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/run_service.pb.h"
#include "sim/batch/sink.h"
#include "sim/catalog/catalog.h"
#include "sim/run/ghost_chooser.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

using SharedRules = std::shared_ptr<const Rulebook>;

// Does what Rulebook::Create does, but fails as a request must: with
// FailedPrecondition and a reason.
absl::StatusOr<SharedRules> RulebookForRequests(
    std::shared_ptr<const catalog::Catalog> catalog);

// Returns the rulebook of the catalog with those versions. An empty version
// matches any. If there is no such catalog, the error's path is
// "catalog_version" or "economy_version".
using RulebookFinder = absl::FunctionRef<absl::StatusOr<SharedRules>(
    std::string_view catalog_version, std::string_view economy_version)>;

// Each of these checks a request, and returns the rulebook to play it under.
absl::StatusOr<SharedRules> RulesOfRequest(const v1::StartRunRequest& request,
                                           RulebookFinder find);
absl::StatusOr<SharedRules> RulesOfRequest(
    const v1::ListChoicesRequest& request, RulebookFinder find);
absl::StatusOr<SharedRules> RulesOfRequest(
    const v1::ApplyChoiceRequest& request, RulebookFinder find);

// The decks from which a PvP battle picks its opponent.
class GhostCandidates {
 public:
  virtual ~GhostCandidates() = default;

  // Checks that the candidates can be read, and adds each to `chooser` unless
  // that is null.
  virtual absl::Status ReadGhosts(GhostChooser* chooser) = 0;
  // Returns one of them, which lives as long as this object.
  virtual absl::StatusOr<const v1::Deck*> GhostAt(int index) = 0;
};

// For each of these, `rules` must be what RulesOfRequest gave for `request`.
v1::StartRunResponse StartStep(const Rulebook& rules,
                               const v1::StartRunRequest& request);
v1::ListChoicesResponse ListStep(const Rulebook& rules,
                                 const v1::ListChoicesRequest& request);
// This takes `ghosts` in place of the request's own. It adds each battle to
// `played`, unless that is null.
absl::StatusOr<v1::ApplyChoiceResponse> ApplyStep(
    const Rulebook& rules, const v1::ApplyChoiceRequest& request,
    GhostCandidates& ghosts, batch::Totals* played = nullptr);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_STEPS_H_
