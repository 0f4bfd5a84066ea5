#include <string_view>

#include "absl/status/statusor.h"
#include "service/server/calls/find_rulebook.h"
#include "service/server/calls/handler.h"
#include "service/server/calls/step_reader.h"
#include "sim/base/status_macros.h"
#include "sim/run/steps.h"

namespace lanesim::server {
namespace {

absl::StatusOr<SharedRules> RulesOfStep(const auto& request,
                                        const HandlerContext& context) {
  return run::RulesOfRequest(
      request, [&](std::string_view catalog, std::string_view economy) {
        return FindRulebook(catalog, economy, context.catalogs);
      });
}

}  // namespace

absl::StatusOr<PreparedCall> Serve(const v1::StartRunRequest& request,
                                   const HandlerContext& context) {
  ASSIGN_OR_RETURN(const auto rules, RulesOfStep(request, context));
  return WithResponse(rules->catalog(), run::StartStep(*rules, request));
}

absl::StatusOr<PreparedCall> Serve(const v1::ListChoicesRequest& request,
                                   const HandlerContext& context) {
  ASSIGN_OR_RETURN(const auto rules, RulesOfStep(request, context));
  return WithResponse(rules->catalog(), run::ListStep(*rules, request));
}

absl::StatusOr<PreparedCall> ServeApplyChoice(std::string_view bytes,
                                              const HandlerContext& context) {
  StepReader reader(bytes, context);
  ASSIGN_OR_RETURN(const v1::ApplyChoiceRequest* request, reader.Read());
  ASSIGN_OR_RETURN(const auto rules, RulesOfStep(*request, context));
  batch::Totals played;
  ASSIGN_OR_RETURN(const v1::ApplyChoiceResponse response,
                   run::ApplyStep(*rules, *request, reader, &played));
  PreparedCall prepared = WithResponse(rules->catalog(), response);
  prepared.played = played;
  return prepared;
}

}  // namespace lanesim::server
