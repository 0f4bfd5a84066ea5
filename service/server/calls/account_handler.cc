#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/server/calls/find_rulebook.h"
#include "service/server/calls/handler.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/run/account.h"
#include "sim/run/accounts/account_actions.h"
#include "sim/run/accounts/account_view.h"
#include "sim/run/accounts/stored_account.h"

namespace lanesim::server {
namespace {

absl::StatusOr<SharedRules> AccountRulesFor(const auto& request,
                                            const HandlerContext& context) {
  ASSIGN_OR_RETURN(SharedRules rules,
                   FindRulebook(request.catalog_version(),
                                request.economy_version(), context.catalogs));
  if (rules->content().account().stamina_cap() > 0) return rules;
  return text::WithReason(
      v1::REASON_CATALOG_LACKS_RULES,
      absl::FailedPreconditionError("the catalog has no `account`"));
}

absl::StatusOr<run::StoredAccount> AccountOf(const auto& request) {
  if (request.has_state()) return run::ReadAccount(request.state());
  return text::FieldError(v1::REASON_MISSING_FIELD, "state", "", "is missing");
}

PreparedCall WithView(const run::Rulebook& rules,
                      const run::StoredAccount& stored, run::Moment now,
                      auto& response) {
  *response.mutable_view() = run::ViewOf(rules, stored, now);
  response.set_catalog_version(rules.catalog().version());
  response.set_economy_version(rules.catalog().economy_version());
  return WithResponse(rules.catalog(), response);
}

}  // namespace

absl::StatusOr<PreparedCall> Serve(const v1::CreateAccountRequest& request,
                                   const HandlerContext& context) {
  ASSIGN_OR_RETURN(const run::Moment now, run::ReadMoment(request.now()));
  ASSIGN_OR_RETURN(const SharedRules rules, AccountRulesFor(request, context));
  const run::StoredAccount stored = {.account = run::NewAccount(*rules, now)};
  v1::CreateAccountResponse response;
  *response.mutable_state() = run::WriteAccount(stored);
  return WithView(*rules, stored, now, response);
}

absl::StatusOr<PreparedCall> Serve(const v1::ViewAccountRequest& request,
                                   const HandlerContext& context) {
  ASSIGN_OR_RETURN(const run::StoredAccount stored, AccountOf(request));
  ASSIGN_OR_RETURN(const run::Moment now, run::ReadMoment(request.now()));
  ASSIGN_OR_RETURN(const SharedRules rules, AccountRulesFor(request, context));
  v1::ViewAccountResponse response;
  return WithView(*rules, stored, now, response);
}

absl::StatusOr<PreparedCall> Serve(const v1::ApplyActionRequest& request,
                                   const HandlerContext& context) {
  ASSIGN_OR_RETURN(run::StoredAccount stored, AccountOf(request));
  ASSIGN_OR_RETURN(const run::Moment now, run::ReadMoment(request.now()));
  ASSIGN_OR_RETURN(const SharedRules rules, AccountRulesFor(request, context));
  batch::Totals played;
  ASSIGN_OR_RETURN(
      v1::ApplyActionResponse response,
      run::ApplyAction(*rules, request.action(), now, stored, played));
  *response.mutable_state() = run::WriteAccount(stored);
  PreparedCall prepared = WithView(*rules, stored, now, response);
  prepared.played = played;
  return prepared;
}

}  // namespace lanesim::server
