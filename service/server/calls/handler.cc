#include "service/server/calls/handler.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/battle_service.pb.h"
#include "service/server/calls/choose_catalog.h"
#include "service/server/calls/request_reader.h"
#include "service/server/calls/simulate_encoder.h"
#include "sim/base/compat/protobuf.h"
#include "sim/base/fiber/containers.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/batch/response_encoder.h"
#include "sim/batch/steps.h"
#include "sim/engine/inputs.h"
#include "sim/replay/format.h"
#include "sim/replay/replay_catalog.h"
#include "sim/replay/verify.h"

namespace lanesim::server {
namespace {

// A response can take three times its size: it grows in a string whose capacity
// doubles, and the current matchup is encoded in another.
constexpr int64_t kBytesPerResponseByte = 3;
// The memory for the message that a stream is building, and for those that wait
// for the client.
constexpr int64_t kStreamBytes = 8 << 20;

// Simulate is played as a batch of one. This rewrites the field path in that
// batch's error to the path in the SimulateRequest.
absl::Status WithSimulatePaths(absl::Status error) {
  error = text::RenameField(error, "decks[0]", "deck_a");
  error = text::RenameField(error, "decks[1]", "deck_b");
  return text::RenameField(error, "matchups[0]", "");
}

struct PlannedBatch {
  std::shared_ptr<const batch::Plan> plan;
  // The memory that the plan's catalog takes, if the request changed it.
  int64_t catalog_bytes = 0;
};

template <typename Encoder>
PreparedCall PrepareJob(const PlannedBatch& planned,
                        const std::shared_ptr<Encoder>& encoder,
                        int64_t sink_bytes) {
  return {.catalog_version = planned.plan->catalog().version(),
          .take_response = [encoder] { return encoder->Take(); },
          .plan = planned.plan,
          .sink = encoder,
          .sink_bytes = sink_bytes + planned.catalog_bytes};
}

// Prepares a unary call, whose whole response is built in memory.
template <typename Encoder>
PreparedCall PrepareUnary(const PlannedBatch& planned, int64_t limit) {
  const batch::Plan& plan = *planned.plan;
  return PrepareJob(
      planned, std::make_shared<Encoder>(plan, limit),
      kBytesPerResponseByte * batch::ResponseEncoder::MostBytes(plan, limit));
}

absl::StatusOr<PlannedBatch> PlanOf(const v1::BatchSimulateRequest& request,
                                    const batch::Limits& limits,
                                    batch::BatchRange range,
                                    const HandlerContext& context) {
  ASSIGN_OR_RETURN(
      const ChosenCatalog chosen,
      ChooseCatalog(request.catalog_version(), /*economy_version=*/"",
                    request.catalog_changes(), context));
  batch::PlanOptions options = {.range = std::move(range),
                                .unknown_fields_checked = true,
                                .stop = context.stop,
                                .changed_catalog = chosen.catalog};
  if (request.detail() == v1::DETAIL_REPLAY) {
    options.replay_catalog =
        chosen.set->replay_catalogs.Get(chosen.catalog, [&] {
          return std::make_shared<const replay::ReplayCatalog>(chosen.catalog);
        });
  }
  ASSIGN_OR_RETURN(auto plan,
                   batch::Plan::Create(chosen.base, request, limits, options));
  return PlannedBatch{std::move(plan), chosen.bytes};
}

absl::StatusOr<PreparedCall> Serve(const v1::BatchSimulateRequest& request,
                                   const HandlerContext& context) {
  ASSIGN_OR_RETURN(const PlannedBatch planned,
                   PlanOf(request, context.options.limits, {}, context));
  const int64_t limit =
      ResponseLimit(request.max_response_bytes(), context.options);
  if (absl::Status fits =
          batch::ResponseEncoder::CheckSize(*planned.plan, limit);
      !fits.ok())
    return WithResponseLimit(limit, std::move(fits));
  PreparedCall prepared = PrepareUnary<batch::ResponseEncoder>(planned, limit);
  prepared.translate_error = std::bind_front(WithResponseLimit, limit);
  return prepared;
}

absl::StatusOr<PreparedCall> Serve(const v1::StreamBatchRequest& request,
                                   const HandlerContext& context) {
  ASSIGN_OR_RETURN(const PlannedBatch planned,
                   PlanOf(request.batch(), context.options.limits,
                          batch::BatchRange::Of(request), context));
  const auto encoder =
      std::make_shared<batch::StreamEncoder>(*planned.plan, context.output);
  const bool replays = planned.plan->detail() == batch::Detail::kReplay;
  PreparedCall prepared = PrepareJob(
      planned, encoder, kStreamBytes + (replays ? replay::kMaxBytes : 0));
  prepared.begin = [encoder] { encoder->Begin(); };
  return prepared;
}

v1::Detail DetailOfOneBattle(v1::Detail asked) {
  if (asked == v1::DETAIL_UNSPECIFIED) return v1::DETAIL_REPLAY;
  return asked == v1::DETAIL_TOTALS ? v1::DETAIL_BATTLES : asked;
}

absl::StatusOr<PreparedCall> Serve(v1::SimulateRequest& request,
                                   const HandlerContext& context) {
  auto& one = *compat::NewOnArena<v1::BatchSimulateRequest>(request.GetArena());
  one.add_decks()->Swap(request.mutable_deck_a());
  one.add_decks()->Swap(request.mutable_deck_b());
  one.mutable_rules()->Swap(request.mutable_rules());
  one.set_detail(DetailOfOneBattle(request.detail()));
  one.set_catalog_version(request.catalog_version());
  one.mutable_catalog_changes()->Swap(request.mutable_catalog_changes());
  v1::Matchup& matchup = *one.add_matchups();
  matchup.set_deck_b(1);
  matchup.set_seed(request.seed());

  // However low the server's limits on batches, one battle may be played.
  ASSIGN_OR_RETURN(const PlannedBatch planned,
                   PlanOf(one, batch::Limits(), {}, context));
  const batch::Plan& plan = *planned.plan;
  RETURN_IF_ERROR(WithSimulatePaths(plan.CheckMatchup(plan.MatchupAt(0))));
  const int64_t limit =
      ResponseLimit(request.max_response_bytes(), context.options);
  PreparedCall prepared = PrepareUnary<SimulateEncoder>(planned, limit);
  prepared.translate_error = [limit](const absl::Status& error) {
    return WithResponseLimit(limit, WithSimulatePaths(error));
  };
  return prepared;
}

absl::StatusOr<PreparedCall> Serve(const v1::VerifyReplayRequest& request,
                                   const HandlerContext& context) {
  if (!request.has_replay()) {
    return text::FieldError(v1::REASON_MISSING_FIELD, "replay", "",
                            "the request has none");
  }
  const catalog::Catalog& held =
      *context.catalogs.Find(request.replay().catalog_version())
           .value_or(context.catalogs.catalogs.front());
  ASSIGN_OR_RETURN(const v1::VerifyReplayResponse response,
                   replay::Verify(request.replay(), held, context.stop));
  return WithResponse(held, response);
}

std::string GetCatalogResponseOf(const catalog::Catalog& catalog,
                                 const CatalogSet& set) {
  v1::GetCatalogResponse response;
  response.set_catalog_version(catalog.version());
  response.set_rules_version(engine::kRulesVersion);
  response.set_economy_version(catalog.economy_version());
  for (const auto& held : set.catalogs) {
    if (!absl::c_linear_search(response.held_versions(), held->version()))
      response.add_held_versions(held->version());
  }
  // The response only borrows the catalog, which is slow to copy and to free.
  response.unsafe_arena_set_allocated_catalog(
      const_cast<v1::Catalog*>(&catalog.proto()));
  std::string bytes = response.SerializeAsString();
  response.unsafe_arena_release_catalog();
  return bytes;
}

absl::StatusOr<PreparedCall> Serve(const v1::GetCatalogRequest& request,
                                   const HandlerContext& context) {
  const CatalogSet& set = context.catalogs;
  ASSIGN_OR_RETURN(const auto catalog, set.Find(request.catalog_version(),
                                                request.economy_version()));
  std::string response;
  fiber::Append(response, set.get_catalog_responses.Get(catalog, [&] {
    return GetCatalogResponseOf(*catalog, set);
  }));
  return WithResponse(*catalog, std::move(response));
}

template <typename Request>
absl::StatusOr<PreparedCall> ReadAndServe(Method method, std::string_view bytes,
                                          const HandlerContext& context) {
  RequestReader reader(context.options.limits, context.reserve, context.stop);
  auto& request = reader.New<Request>();
  RETURN_IF_ERROR(reader.Read(method, bytes, request));
  return Serve(request, context);
}

}  // namespace

absl::StatusOr<PreparedCall> HandleRequest(Method method,
                                           std::string_view request,
                                           const HandlerContext& context) {
  switch (method) {
    case Method::kBatchSimulate:
      return ReadAndServe<v1::BatchSimulateRequest>(method, request, context);
    case Method::kStreamBatch:
      return ReadAndServe<v1::StreamBatchRequest>(method, request, context);
    case Method::kSimulate:
      return ReadAndServe<v1::SimulateRequest>(method, request, context);
    case Method::kVerifyReplay:
      return ReadAndServe<v1::VerifyReplayRequest>(method, request, context);
    case Method::kValidateDecks:
      return ReadAndServe<v1::ValidateDecksRequest>(method, request, context);
    case Method::kOdds:
      return ReadAndServe<v1::OddsRequest>(method, request, context);
    case Method::kStartRun:
      return ReadAndServe<v1::StartRunRequest>(method, request, context);
    case Method::kListChoices:
      return ReadAndServe<v1::ListChoicesRequest>(method, request, context);
    case Method::kApplyChoice:
      return ServeApplyChoice(request, context);
    case Method::kSimulateRuns:
      return ReadAndServe<v1::SimulateRunsRequest>(method, request, context);
    case Method::kCreateAccount:
      return ReadAndServe<v1::CreateAccountRequest>(method, request, context);
    case Method::kViewAccount:
      return ReadAndServe<v1::ViewAccountRequest>(method, request, context);
    case Method::kApplyAction:
      return ReadAndServe<v1::ApplyActionRequest>(method, request, context);
    case Method::kGetCatalog:
      break;
  }
  return ReadAndServe<v1::GetCatalogRequest>(method, request, context);
}

}  // namespace lanesim::server
