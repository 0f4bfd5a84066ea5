#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "service/server/calls/find_rulebook.h"
#include "service/server/calls/handler.h"
#include "sim/base/status_macros.h"
#include "sim/run/check_state.h"
#include "sim/run/choices.h"
#include "sim/run/run.h"

namespace lanesim::server {
namespace {

constexpr int kMaxCandidates = 1000;

// Validates the request's run state, and returns the rulebook to play it under.
absl::StatusOr<SharedRules> RulesOfState(const auto& request,
                                         const HandlerContext& context) {
  const v1::RunState& state = request.state();
  RETURN_IF_ERROR(run::CheckFormat(state.format_version(), "state"));
  if (state.catalog_version().empty() || state.economy_version().empty())
    return absl::InvalidArgumentError("state: names no catalog");
  auto rules = request.adopt_current_catalog()
                   ? FindRulebook("", "", context.catalogs)
                   : FindRulebook(state.catalog_version(),
                                  state.economy_version(), context.catalogs);
  if (!rules.ok()) {
    if (request.adopt_current_catalog()) return rules;
    return absl::FailedPreconditionError(absl::StrCat(
        "state.", rules.status().message(),
        "; adopt_current_catalog moves the run to the current catalog"));
  }
  absl::Status legal = run::CheckState(**rules, state);
  if (legal.ok()) return rules;
  if (!request.adopt_current_catalog()) return legal;
  return absl::InvalidArgumentError(absl::StrCat(
      "the run cannot adopt the current catalog: ", legal.message()));
}

PreparedCall WithChoices(const run::Rulebook& rules, const v1::RunView& view,
                         auto& response) {
  for (v1::RunChoice& choice : run::ListChoices(rules, view))
    *response.add_choices() = std::move(choice);
  return WithResponse(rules.catalog(), response);
}

}  // namespace

absl::StatusOr<PreparedCall> Serve(const v1::StartRunRequest& request,
                                   const HandlerContext& context) {
  RETURN_IF_ERROR(run::CheckTerms(request.terms(), "terms"));
  ASSIGN_OR_RETURN(const auto rules,
                   FindRulebook(request.catalog_version(),
                                request.economy_version(), context.catalogs));
  v1::StartRunResponse response;
  run::EventCollector collector(*response.mutable_events());
  *response.mutable_state() =
      run::Start(*rules, request.seed(), request.terms(), {&collector});
  return WithChoices(*rules, response.state().view(), response);
}

absl::StatusOr<PreparedCall> Serve(const v1::ListChoicesRequest& request,
                                   const HandlerContext& context) {
  ASSIGN_OR_RETURN(const auto rules, RulesOfState(request, context));
  v1::ListChoicesResponse response;
  return WithChoices(*rules, request.state().view(), response);
}

absl::StatusOr<PreparedCall> Serve(const v1::ApplyChoiceRequest& request,
                                   const HandlerContext& context) {
  ASSIGN_OR_RETURN(const auto rules, RulesOfState(request, context));
  if (request.ghosts_size() > kMaxCandidates)
    return absl::ResourceExhaustedError(
        absl::StrCat("ghosts: may hold at most ", kMaxCandidates));
  v1::ApplyChoiceResponse response;
  v1::RunState& state = *response.mutable_state() = request.state();
  state.set_catalog_version(rules->catalog().version());
  state.set_economy_version(rules->catalog().economy_version());
  if (request.choice().move() == v1::MOVE_FIGHT_GHOST)
    *response.mutable_snapshot() = run::Snapshot(state.view());
  run::EventCollector collector(*response.mutable_events());
  batch::Totals played;
  RETURN_IF_ERROR(run::Apply(*rules, request.choice(),
                             run::LegalGhosts(*rules, request.ghosts()), state,
                             {&collector, &played}));
  PreparedCall prepared = WithChoices(*rules, state.view(), response);
  prepared.played = played;
  return prepared;
}

}  // namespace lanesim::server
