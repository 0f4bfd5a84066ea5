#include "service/server/battle_service.h"

#include <chrono>
#include <memory>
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
#include "service/server/status_message.h"
#include "sim/batch/job.h"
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

// One call of a Handler. Reactions only post and cancel; all that takes time
// happens on the executor. Every path ends in one call of Answer.
class Call final : public grpc::ServerUnaryReactor {
 public:
  static Call* Start(const Backend& backend, Handler handler,
                     MethodMetrics& metrics,
                     grpc::CallbackServerContext& context,
                     const grpc::ByteBuffer& request,
                     grpc::ByteBuffer& response) {
    const auto call = std::make_shared<Call>(metrics, context, response);
    // The buffer is this call's own. Left with gRPC, it would stay in memory
    // until the last battle.
    call->request_.Swap(const_cast<grpc::ByteBuffer*>(&request));
    call->self_ = call;
    // The task has a share too: a short job can end before the handler returns.
    backend.executor.Post(
        [call, &backend, handler] { call->Begin(backend, handler); });
    return call.get();
  }

  Call(MethodMetrics& metrics, grpc::CallbackServerContext& context,
       grpc::ByteBuffer& response)
      : metrics_(metrics),
        context_(context),
        response_(response),
        started_(metrics.Started()) {}

  void OnCancel() override {
    const absl::MutexLock lock(&mutex_);
    cancelled_ = CancelReason(context_.deadline());
    if (job_) job_->Cancel(cancelled_);
  }

  void OnDone() override { const auto last_use = std::move(self_); }

 private:
  // The encoded request is freed on return.
  void Begin(const Backend& backend, Handler handler) {
    backend.metrics.batches.Dequeued(started_);
    const absl::StatusOr<grpc::Slice> bytes = TakeRequest();
    if (!bytes.ok()) {
      Answer({.response = bytes.status()});
      return;
    }
    std::shared_ptr<batch::Job> job = handler(
        backend, {reinterpret_cast<const char*>(bytes->begin()), bytes->size()},
        [this](Reply reply) { Answer(std::move(reply)); });

    const absl::MutexLock lock(&mutex_);
    job_ = std::move(job);
    if (job_ && !cancelled_.ok()) job_->Cancel(cancelled_);
  }

  absl::StatusOr<grpc::Slice> TakeRequest() {
    grpc::ByteBuffer pieces;
    pieces.Swap(&request_);
    if (const absl::MutexLock lock(&mutex_); !cancelled_.ok()) {
      return cancelled_;
    }
    grpc::Slice bytes;
    if (!pieces.TrySingleSlice(&bytes).ok() &&
        !pieces.DumpToSingleSlice(&bytes).ok()) {
      return absl::InvalidArgumentError("the call has no readable request");
    }
    return bytes;
  }

  void Answer(Reply reply) {
    const absl::Status status = reply.response.status();
    if (status.ok()) {
      grpc::ByteBuffer bytes = ToBuffer(*std::move(reply.response));
      response_.Swap(&bytes);
    }
    if (reply.exceeded_limit.has_value()) {
      context_.AddTrailingMetadata(net::kResponseLimitTrailer,
                                   std::to_string(*reply.exceeded_limit));
    }
    // First, so that a caller who has its answer finds it counted.
    metrics_.Handled(status.code(), started_);
    Finish(ToGrpc(status));
  }

  MethodMetrics& metrics_;
  grpc::CallbackServerContext& context_;
  grpc::ByteBuffer request_;
  grpc::ByteBuffer& response_;
  const Clock::time_point started_;
  std::shared_ptr<Call> self_;  // gRPC's share, until OnDone.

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

// Every method is raw, or gRPC would parse whatever a client sends before the
// handler could refuse it.
using Generated = v1::BattleService;
using RawMethods = Generated::WithRawCallbackMethod_BatchSimulate<
    Generated::WithRawCallbackMethod_Simulate<
        Generated::WithRawCallbackMethod_VerifyReplay<
            Generated::WithRawCallbackMethod_GetCatalog<Generated::Service>>>>;

class RawBattleService final : public RawMethods {
 public:
  explicit RawBattleService(Backend backend)
      : backend_(std::move(backend)),
        catalog_response_(EncodeCatalogResponse(*backend_.catalog)) {}

  grpc::ServerUnaryReactor* BatchSimulate(grpc::CallbackServerContext* context,
                                          const grpc::ByteBuffer* request,
                                          grpc::ByteBuffer* response) override {
    return Call::Start(backend_, HandleBatchSimulate,
                       backend_.metrics.batch_simulate, *context, *request,
                       *response);
  }

  grpc::ServerUnaryReactor* Simulate(grpc::CallbackServerContext* context,
                                     const grpc::ByteBuffer* request,
                                     grpc::ByteBuffer* response) override {
    return Call::Start(backend_, HandleSimulate, backend_.metrics.simulate,
                       *context, *request, *response);
  }

  grpc::ServerUnaryReactor* VerifyReplay(grpc::CallbackServerContext* context,
                                         const grpc::ByteBuffer* request,
                                         grpc::ByteBuffer* response) override {
    return Call::Start(backend_, HandleVerifyReplay,
                       backend_.metrics.verify_replay, *context, *request,
                       *response);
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
