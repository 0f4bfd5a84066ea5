#include "service/server/battle_service.h"

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/synchronization/mutex.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "grpcpp/support/slice.h"
#include "lanesim/v1/battle_service.grpc.pb.h"
#include "service/net/trailers.h"
#include "service/server/read_request.h"
#include "service/server/status_message.h"
#include "sim/batch/job.h"
#include "sim/batch/response_encoder.h"
#include "sim/engine/inputs.h"

namespace lanesim::server {
namespace {

grpc::Status ToGrpc(const absl::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()),
          BoundStatusMessage(std::string(status.message()))};
}

// Hands `bytes` over to gRPC without copying them.
grpc::ByteBuffer ToBuffer(std::string bytes) {
  auto* const owner = new std::string(std::move(bytes));
  const grpc::Slice slice(
      owner->data(), owner->size(),
      [](void* string) { delete static_cast<std::string*>(string); }, owner);
  return {&slice, 1};
}

// Why gRPC cancelled a call, which it does not say.
absl::Status CancelReason(std::chrono::system_clock::time_point deadline) {
  // A client that reaches its deadline cancels, and the server's copy of that
  // deadline is a little later than the client's.
  constexpr std::chrono::milliseconds kSkew(20);
  return std::chrono::system_clock::now() + kSkew >= deadline
             ? absl::DeadlineExceededError("the deadline passed")
             : absl::CancelledError("the call was cancelled");
}

// One BatchSimulate call. Reactions only post and cancel; all that takes time
// happens on the executor. Every path ends in one call of Answer.
class BatchCall final : public grpc::ServerUnaryReactor {
 public:
  static BatchCall* Start(const Backend& backend,
                          grpc::CallbackServerContext& context,
                          grpc::ByteBuffer& request,
                          grpc::ByteBuffer& response) {
    const auto call = std::make_shared<BatchCall>(backend, context, response);
    call->request_bytes_.Swap(&request);
    call->self_ = call;
    // The task has a share too: a short job can end before StartJob returns.
    backend.executor.Post([call] { call->Begin(); });
    return call.get();
  }

  BatchCall(const Backend& backend, grpc::CallbackServerContext& context,
            grpc::ByteBuffer& response)
      : backend_(backend),
        context_(context),
        response_(response),
        started_(backend.metrics.batch_simulate.Started()) {}

  void OnCancel() override {
    const absl::MutexLock lock(&mutex_);
    cancelled_ = CancelReason(context_.deadline());
    if (job_) job_->Cancel(cancelled_);
  }

  void OnDone() override { const auto last_use = std::move(self_); }

 private:
  void Begin() {
    backend_.metrics.batches.Dequeued(started_);
    absl::StatusOr<BatchRequest> request = Read();
    if (!request.ok()) {
      Answer(request.status());
      return;
    }
    request_ = *std::move(request);

    const absl::Status fits = batch::ResponseEncoder::CheckSize(
        *request_.plan, request_.max_response_bytes);
    if (fits.ok()) {
      Play();
    } else {
      End(fits);
    }
  }

  // The encoded request is freed on return.
  absl::StatusOr<BatchRequest> Read() {
    grpc::ByteBuffer pieces;
    pieces.Swap(&request_bytes_);
    if (const absl::MutexLock lock(&mutex_); !cancelled_.ok()) {
      return cancelled_;
    }
    grpc::Slice bytes;
    if (!pieces.TrySingleSlice(&bytes).ok() &&
        !pieces.DumpToSingleSlice(&bytes).ok()) {
      return absl::InvalidArgumentError("the call has no readable request");
    }
    pieces.Clear();
    return ReadRequest(
        {reinterpret_cast<const char*>(bytes.begin()), bytes.size()},
        backend_.catalog, backend_.options);
  }

  void Play() {
    const batch::Plan& plan = *request_.plan;
    BatchMetrics& metrics = backend_.metrics.batches;
    metrics.Accepted(plan.deck_count(), plan.matchup_count(),
                     plan.battle_count());
    unplayed_ = plan.battle_count();
    encoder_.emplace(plan, request_.max_response_bytes);

    std::shared_ptr<batch::Job> job =
        batch::StartJob(backend_.executor, request_.plan, *encoder_,
                        {.on_slice =
                             [this, &metrics](const batch::Totals& totals) {
                               metrics.Played(totals);
                               unplayed_ -= totals.battles();
                             },
                         .on_done =
                             [this, &metrics](const absl::Status& status) {
                               metrics.Dropped(unplayed_);
                               End(status);
                             }});

    const absl::MutexLock lock(&mutex_);
    job_ = std::move(job);
    if (!cancelled_.ok()) job_->Cancel(cancelled_);
  }

  // Answers a request that was within its limits: only the response can still
  // be past one.
  void End(const absl::Status& status) {
    if (status.ok()) {
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access): only Play succeeds.
      grpc::ByteBuffer bytes = ToBuffer(std::move(*encoder_).Take());
      response_.Swap(&bytes);
    } else if (absl::IsResourceExhausted(status)) {
      context_.AddTrailingMetadata(net::kResponseLimitTrailer,
                                   std::to_string(request_.max_response_bytes));
    }
    Answer(status);
  }

  void Answer(const absl::Status& status) {
    // First, so that a caller who has its answer finds it counted.
    backend_.metrics.batch_simulate.Handled(status.code(), started_);
    Finish(ToGrpc(status));
  }

  const Backend& backend_;
  grpc::CallbackServerContext& context_;
  grpc::ByteBuffer& response_;
  const Clock::time_point started_;
  std::shared_ptr<BatchCall> self_;  // gRPC's share, until OnDone.

  grpc::ByteBuffer request_bytes_;
  BatchRequest request_;
  std::optional<batch::ResponseEncoder> encoder_;
  std::atomic<int64_t> unplayed_ = 0;

  absl::Mutex mutex_;
  absl::Status cancelled_ ABSL_GUARDED_BY(mutex_);
  std::shared_ptr<batch::Job> job_ ABSL_GUARDED_BY(mutex_);
};

std::string EncodeCatalogResponse(const catalog::Catalog& catalog) {
  v1::GetCatalogResponse response;
  response.set_catalog_version(catalog.version());
  response.set_rules_version(engine::kRulesVersion);
  *response.mutable_catalog() = catalog.proto();
  return response.SerializeAsString();
}

// Both methods are raw, or gRPC would parse whatever a client sends before the
// handler could refuse it.
class RawBattleService final
    : public v1::BattleService::WithRawCallbackMethod_BatchSimulate<
          v1::BattleService::WithRawCallbackMethod_GetCatalog<
              v1::BattleService::Service>> {
 public:
  explicit RawBattleService(Backend backend)
      : backend_(std::move(backend)),
        catalog_response_(EncodeCatalogResponse(*backend_.catalog)) {}

  grpc::ServerUnaryReactor* BatchSimulate(grpc::CallbackServerContext* context,
                                          const grpc::ByteBuffer* request,
                                          grpc::ByteBuffer* response) override {
    // The buffer is this call's own. Left with gRPC, it would stay in memory
    // until the last battle.
    return BatchCall::Start(backend_, *context,
                            const_cast<grpc::ByteBuffer&>(*request), *response);
  }

  grpc::ServerUnaryReactor* GetCatalog(grpc::CallbackServerContext* context,
                                       const grpc::ByteBuffer* request,
                                       grpc::ByteBuffer* response) override {
    MethodMetrics& metrics = backend_.metrics.get_catalog;
    const Clock::time_point started = metrics.Started();
    absl::Status status;
    if (request->Length() == 0) {
      *response = grpc::ByteBuffer(&catalog_response_, 1);
    } else {
      status = absl::InvalidArgumentError(
          "unknown field in a lanesim.v1.GetCatalogRequest, which has none; is "
          "the client newer than this server?");
    }
    metrics.Handled(status.code(), started);
    grpc::ServerUnaryReactor* const reactor = context->DefaultReactor();
    reactor->Finish(ToGrpc(status));
    return reactor;
  }

 private:
  const Backend backend_;
  const grpc::Slice catalog_response_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeBattleService(Backend backend) {
  return std::make_unique<RawBattleService>(std::move(backend));
}

}  // namespace lanesim::server
