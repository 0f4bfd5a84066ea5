#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "service/server/calls/find_rulebook.h"
#include "service/server/calls/handler.h"
#include "service/server/calls/step_reader.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/run/check_state.h"
#include "sim/run/choices.h"
#include "sim/run/ghost_chooser.h"
#include "sim/run/run.h"

namespace lanesim::server {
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
absl::StatusOr<SharedRules> OwnRules(const v1::RunState& state,
                                     const CatalogSet& catalogs) {
  auto rules =
      FindRulebook(state.catalog_version(), state.economy_version(), catalogs);
  if (rules.ok() ||
      text::ReasonOf(rules.status()) == v1::REASON_CATALOG_LACKS_RULES)
    return rules;
  return Reworded(
      text::WithinField("state.", rules.status()), v1::REASON_CATALOG_NOT_HELD,
      "", "; adopt_current_catalog moves the run to the current catalog");
}

// Validates the request's run state, and returns the rulebook to play it under.
absl::StatusOr<SharedRules> RulesOfState(const auto& request,
                                         const HandlerContext& context) {
  if (!request.has_state())
    return text::FieldError(v1::REASON_MISSING_FIELD, "state", "",
                            "is missing");
  const v1::RunState& state = request.state();
  RETURN_IF_ERROR(run::CheckFormat(state.format_version(), "state"));
  if (state.catalog_version().empty() || state.economy_version().empty()) {
    return text::FieldError(v1::REASON_CORRUPT_STATE,
                            state.catalog_version().empty()
                                ? "state.catalog_version"
                                : "state.economy_version",
                            "", "is missing");
  }
  ASSIGN_OR_RETURN(SharedRules rules,
                   request.adopt_current_catalog()
                       ? FindRulebook("", "", context.catalogs)
                       : OwnRules(state, context.catalogs));
  absl::Status error = run::CheckState(*rules, state);
  if (error.ok()) return rules;
  if (state.catalog_version() == rules->catalog().version() &&
      state.economy_version() == rules->catalog().economy_version())
    return error;
  RETURN_IF_ERROR(run::CheckUnderAnyCatalog(state));
  return Reworded(error, v1::REASON_CANNOT_ADOPT_CATALOG,
                  "the run cannot adopt the current catalog: ", "");
}

// Fills `choice`, and returns the chosen ghost, or nothing for a stand-in.
absl::StatusOr<std::vector<run::Ghost>> ChooseOpponent(
    const run::Rulebook& rules, const v1::RunState& state, StepReader& reader,
    v1::GhostChoice& choice) {
  run::GhostChooser chooser(rules, state);
  RETURN_IF_ERROR(reader.ReadGhosts(&chooser));
  choice = std::move(chooser).Choose();
  if (!choice.has_chosen()) return std::vector<run::Ghost>();
  ASSIGN_OR_RETURN(const v1::Deck* deck, reader.ParseGhost(choice.chosen()));
  return std::vector{run::Ghost{deck, deck->day(), deck->wins()}};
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

absl::StatusOr<PreparedCall> ServeApplyChoice(std::string_view bytes,
                                              const HandlerContext& context) {
  StepReader reader(bytes, context);
  ASSIGN_OR_RETURN(const v1::ApplyChoiceRequest* request, reader.Read());
  ASSIGN_OR_RETURN(const auto rules, RulesOfState(*request, context));
  v1::ApplyChoiceResponse response;
  v1::RunState& state = *response.mutable_state() = request->state();
  state.set_catalog_version(rules->catalog().version());
  state.set_economy_version(rules->catalog().economy_version());
  std::vector<run::Ghost> opponent;
  if (request->choice().move() == v1::MOVE_FIGHT_GHOST) {
    *response.mutable_snapshot() = run::Snapshot(state.view());
    ASSIGN_OR_RETURN(opponent,
                     ChooseOpponent(*rules, state, reader,
                                    *response.mutable_ghost_choice()));
  } else {
    RETURN_IF_ERROR(reader.ReadGhosts(nullptr));
  }
  run::EventCollector collector(*response.mutable_events());
  batch::Totals played;
  RETURN_IF_ERROR(run::Apply(*rules, request->choice(), opponent, state,
                             {&collector, &played}));
  PreparedCall prepared = WithChoices(*rules, state.view(), response);
  prepared.played = played;
  return prepared;
}

}  // namespace lanesim::server
