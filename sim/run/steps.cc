#include "sim/run/steps.h"

#include <memory>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/run/arrange.h"
#include "sim/run/battles.h"
#include "sim/run/check_state.h"
#include "sim/run/choices.h"
#include "sim/run/news.h"
#include "sim/run/run.h"

namespace lanesim::run {
namespace {

// Gives `error` another reason, and puts text around its message.
absl::Status Reworded(const absl::Status& error, v1::Reason reason,
                      const char* before, const char* after) {
  text::FieldFault fault = text::FaultOf(error).value_or(text::FieldFault());
  fault.reason = reason;
  fault.cause += after;
  return text::WithFault(
      {error.code(), absl::StrCat(before, error.message(), after)}, fault);
}

// Returns the rulebook of the catalog that the state names.
absl::StatusOr<SharedRules> RulesNamedBy(const v1::RunState& state,
                                         RulebookFinder find) {
  auto rules = find(state.catalog_version(), state.economy_version());
  if (rules.ok() ||
      text::ReasonOf(rules.status()) == v1::REASON_CATALOG_LACKS_RULES)
    return rules;
  return Reworded(
      text::WithinField("state.", rules.status()), v1::REASON_CATALOG_NOT_HELD,
      "", "; adopt_current_catalog moves the run to the current catalog");
}

bool IsUnder(const Rulebook& rules, const v1::RunState& state) {
  return state.catalog_version() == rules.catalog().version() &&
         state.economy_version() == rules.catalog().economy_version();
}

// Returns the state as it is once it has moved to the rulebook's catalog.
v1::RunState Adopted(const Rulebook& rules, v1::RunState state) {
  if (IsUnder(rules, state)) return state;
  state.set_catalog_version(rules.catalog().version());
  state.set_economy_version(rules.catalog().economy_version());
  FitToLaneLimit(rules, *state.mutable_view());
  return state;
}

// Validates the request's run state, and returns the rulebook to play it under.
absl::StatusOr<SharedRules> RulesOfState(const auto& request,
                                         RulebookFinder find) {
  if (!request.has_state())
    return text::FieldError(v1::REASON_MISSING_FIELD, "state", "",
                            "is missing");
  const v1::RunState& state = request.state();
  RETURN_IF_ERROR(CheckFormat(state.format_version(), "state"));
  if (state.catalog_version().empty() || state.economy_version().empty()) {
    return text::FieldError(v1::REASON_CORRUPT_STATE,
                            state.catalog_version().empty()
                                ? "state.catalog_version"
                                : "state.economy_version",
                            "", "is missing");
  }
  ASSIGN_OR_RETURN(SharedRules rules, request.adopt_current_catalog()
                                          ? find("", "")
                                          : RulesNamedBy(state, find));
  if (IsUnder(*rules, state)) {
    RETURN_IF_ERROR(CheckState(*rules, state));
    return rules;
  }
  RETURN_IF_ERROR(CheckUnderAnyCatalog(state));
  const absl::Status error = CheckState(*rules, Adopted(*rules, state));
  if (error.ok()) return rules;
  return Reworded(error, v1::REASON_CANNOT_ADOPT_CATALOG,
                  "the run cannot adopt the current catalog: ", "");
}

// Fills `choice`, and returns the chosen ghost, or nothing for a stand-in.
absl::StatusOr<std::vector<Ghost>> ChooseCandidate(const Rulebook& rules,
                                                   const v1::RunState& state,
                                                   GhostCandidates& ghosts,
                                                   v1::GhostChoice& choice) {
  GhostChooser chooser(rules, state);
  RETURN_IF_ERROR(ghosts.ReadGhosts(&chooser));
  choice = std::move(chooser).Choose();
  if (!choice.has_chosen()) return std::vector<Ghost>();
  ASSIGN_OR_RETURN(const v1::Deck* deck, ghosts.GhostAt(choice.chosen()));
  return std::vector{Ghost{deck, deck->day(), deck->wins()}};
}

void AddLegalChoices(const Rulebook& rules, const v1::RunView& view,
                     auto& response) {
  for (v1::RunChoice& choice : ListChoices(rules, view))
    *response.add_choices() = std::move(choice);
}

}  // namespace

absl::StatusOr<SharedRules> RulebookForRequests(
    std::shared_ptr<const catalog::Catalog> catalog) {
  auto rules = Rulebook::Create(std::move(catalog));
  if (rules.ok()) return rules;
  return text::WithReason(
      v1::REASON_CATALOG_LACKS_RULES,
      absl::FailedPreconditionError(rules.status().message()));
}

absl::StatusOr<SharedRules> RulesOfRequest(const v1::StartRunRequest& request,
                                           RulebookFinder find) {
  RETURN_IF_ERROR(CheckTerms(request.terms(), "terms"));
  return find(request.catalog_version(), request.economy_version());
}

absl::StatusOr<SharedRules> RulesOfRequest(
    const v1::ListChoicesRequest& request, RulebookFinder find) {
  return RulesOfState(request, find);
}

absl::StatusOr<SharedRules> RulesOfRequest(
    const v1::ApplyChoiceRequest& request, RulebookFinder find) {
  return RulesOfState(request, find);
}

v1::StartRunResponse StartStep(const Rulebook& rules,
                               const v1::StartRunRequest& request) {
  v1::StartRunResponse response;
  EventCollector collector(*response.mutable_events());
  *response.mutable_state() =
      Start(rules, request.seed(), request.terms(), {&collector});
  AddLegalChoices(rules, response.state().view(), response);
  return response;
}

v1::ListChoicesResponse ListStep(const Rulebook& rules,
                                 const v1::ListChoicesRequest& request) {
  v1::ListChoicesResponse response;
  const v1::RunState& state = request.state();
  if (IsUnder(rules, state)) {
    AddLegalChoices(rules, state.view(), response);
  } else {
    AddLegalChoices(rules, Adopted(rules, state).view(), response);
  }
  return response;
}

absl::StatusOr<v1::ApplyChoiceResponse> ApplyStep(
    const Rulebook& rules, const v1::ApplyChoiceRequest& request,
    GhostCandidates& ghosts, batch::Totals* played) {
  v1::ApplyChoiceResponse response;
  v1::RunState& state = *response.mutable_state() =
      Adopted(rules, request.state());
  std::vector<Ghost> opponent;
  if (request.choice().move() == v1::MOVE_FIGHT_GHOST) {
    *response.mutable_snapshot() = Snapshot(state.view());
    ASSIGN_OR_RETURN(opponent,
                     ChooseCandidate(rules, state, ghosts,
                                     *response.mutable_ghost_choice()));
  } else {
    RETURN_IF_ERROR(ghosts.ReadGhosts(nullptr));
  }
  EventCollector collector(*response.mutable_events());
  RETURN_IF_ERROR(
      Apply(rules, request.choice(), opponent, state, {&collector, played}));
  AddLegalChoices(rules, state.view(), response);
  return response;
}

}  // namespace lanesim::run
