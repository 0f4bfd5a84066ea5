#include "service/server/handler.h"

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/verify.pb.h"
#include "service/server/read_request.h"
#include "service/server/simulate_encoder.h"
#include "sim/batch/job.h"
#include "sim/batch/response_encoder.h"
#include "sim/replay/verify.h"

namespace lanesim::server {
namespace {

// For a request that was within its limits: only the response can still be past
// one.
Reply ReplyWithin(int64_t limit, absl::StatusOr<std::string> response) {
  Reply reply = {.response = std::move(response)};
  if (absl::IsResourceExhausted(reply.response.status())) {
    reply.exceeded_limit = limit;
  }
  return reply;
}

// Plays `request` into an Encoder, and keeps count of its battles.
template <typename Encoder>
std::shared_ptr<batch::Job> PlayRequest(const Backend& backend,
                                        const BatchRequest& request,
                                        const Respond& respond) {
  const batch::Plan& plan = *request.plan;
  const int64_t limit = request.max_response_bytes;
  BatchMetrics& metrics = backend.metrics.batches;
  metrics.Accepted(plan.deck_count(), plan.matchup_count(),
                   plan.battle_count());
  const auto unplayed =
      std::make_shared<std::atomic<int64_t>>(plan.battle_count());
  const auto encoder = std::make_shared<Encoder>(plan, limit);

  const auto on_slice = [&metrics, unplayed](const batch::Totals& totals) {
    metrics.Played(totals);
    *unplayed -= totals.battles();
  };
  const auto on_done = [&metrics, unplayed, encoder, limit,
                        respond](const absl::Status& status) {
    metrics.Dropped(*unplayed);
    respond(status.ok() ? Reply{.response = std::move(*encoder).Take()}
                        : ReplyWithin(limit, status));
  };
  return batch::StartJob(backend.executor, request.plan, *encoder,
                         {.on_slice = on_slice, .on_done = on_done});
}

absl::StatusOr<std::string> Verdict(std::string_view request,
                                    const catalog::Catalog& held) {
  RequestArena arena;
  const absl::StatusOr<const v1::Replay*> replay =
      ReadVerifyRequest(request, arena);
  if (!replay.ok()) return replay.status();
  const absl::StatusOr<v1::VerifyReplayResponse> response =
      replay::Verify(**replay, held);
  if (!response.ok()) return response.status();
  return response->SerializeAsString();
}

}  // namespace

std::shared_ptr<batch::Job> HandleBatchSimulate(const Backend& backend,
                                                std::string_view request,
                                                const Respond& respond) {
  const absl::StatusOr<BatchRequest> read =
      ReadBatchRequest(request, backend.catalog, backend.options);
  if (!read.ok()) {
    respond({.response = read.status()});
    return nullptr;
  }
  const absl::Status fits =
      batch::ResponseEncoder::CheckSize(*read->plan, read->max_response_bytes);
  if (!fits.ok()) {
    respond(ReplyWithin(read->max_response_bytes, fits));
    return nullptr;
  }
  return PlayRequest<batch::ResponseEncoder>(backend, *read, respond);
}

std::shared_ptr<batch::Job> HandleSimulate(const Backend& backend,
                                           std::string_view request,
                                           const Respond& respond) {
  const absl::StatusOr<BatchRequest> read =
      ReadSimulateRequest(request, backend.catalog, backend.options);
  if (!read.ok()) {
    respond({.response = read.status()});
    return nullptr;
  }
  return PlayRequest<SimulateEncoder>(backend, *read, [respond](Reply reply) {
    if (!reply.response.ok()) {
      reply.response = InSimulateTerms(reply.response.status());
    }
    respond(std::move(reply));
  });
}

// It cannot be cancelled once begun, but a replay's size limit bounds it.
std::shared_ptr<batch::Job> HandleVerifyReplay(const Backend& backend,
                                               std::string_view request,
                                               const Respond& respond) {
  respond({.response = Verdict(request, *backend.catalog)});
  return nullptr;
}

}  // namespace lanesim::server
