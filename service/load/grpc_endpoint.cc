#include "service/load/grpc_endpoint.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "grpcpp/client_context.h"
#include "grpcpp/completion_queue.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/support/byte_buffer.h"
#include "lanesim/v1/battle_service.grpc.pb.h"
#include "service/client/channel.h"
#include "service/client/retry_policy.h"
#include "service/client/target.h"
#include "service/load/messages.h"
#include "service/net/byte_buffer.h"
#include "sim/base/text/quote.h"

namespace lanesim::load {
namespace {

struct LoadCall {
  absl::StatusOr<int64_t> Battles(LoadMethod method) const {
    if (!status.ok()) {
      return absl::Status(static_cast<absl::StatusCode>(status.error_code()),
                          status.error_message());
    }
    if (method == LoadMethod::kSimulate && response.Length() > 0) return 1;
    std::string bytes;
    if (!net::AppendTo(response, bytes))
      return absl::InternalError("the call ended without a response");
    return CountBattles(bytes);
  }

  Nanos due{0};
  Nanos sent{0};
  Nanos ended{0};
  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncResponseReader> reader;
  grpc::ByteBuffer response;
  grpc::Status status;
};

// A separate thread waits on the completion queue and records when each call
// ends. The generator's thread cannot do that: it may be busy with a request,
// and gRPC rounds a timed wait up to whole milliseconds, which is longer than a
// small call takes.
class CompletionQueueEndpoint final : public GrpcEndpoint {
 public:
  CompletionQueueEndpoint(const client::Target& server, LoadMethod method,
                          Requests requests)
      : method_(method),
        server_(server),
        requests_(std::move(requests)),
        // Retries would hide failures, and long back-offs a recovery.
        channel_(client::OpenChannel(
            server, {{GRPC_ARG_ENABLE_RETRIES, 0},
                     {GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000}})),
        stub_(channel_),
        receiver_([this] { Receive(); }) {}

  ~CompletionQueueEndpoint() override {
    CancelAll();
    queue_.Shutdown();
    receiver_.join();
  }

  absl::StatusOr<v1::Catalog> GetCatalog() override {
    constexpr std::chrono::seconds kTimeout{3};
    const auto deadline = std::chrono::system_clock::now() + kTimeout;
    v1::GetCatalogResponse response;
    grpc::Status status;
    for (std::chrono::milliseconds back_off{10};; back_off *= 2) {
      grpc::ClientContext context;
      context.set_deadline(deadline);
      status =
          v1::BattleService::Stub(channel_).GetCatalog(&context, {}, &response);
      const client::RetryAdvice advice = client::RetryAdviceOf(status, context);
      const auto wait =
          std::max(back_off, advice.retry_after.value_or(back_off));
      if (status.error_code() != grpc::StatusCode::RESOURCE_EXHAUSTED ||
          advice.too_large ||
          std::chrono::system_clock::now() + wait >= deadline)
        break;
      std::this_thread::sleep_for(wait);
    }
    if (status.ok()) return std::move(*response.mutable_catalog());
    return absl::UnavailableError(
        absl::StrCat("cannot reach a lanesim server at ", server_.name, ": ",
                     text::Escape(status.error_message()),
                     server_.TlsHintFor(status.error_message())));
  }

  Nanos Now() override { return Clock::now().time_since_epoch(); }

  Nanos Send(Nanos due, Nanos deadline) override {
    const grpc::ByteBuffer request = net::ToBuffer(requests_());
    LoadCall& call = **calls_.insert(std::make_unique<LoadCall>()).first;
    call.due = due;
    call.sent = Now();
    call.context.set_deadline(std::chrono::system_clock::now() + deadline);
    call.reader =
        stub_.PrepareUnaryCall(&call.context, path_, request, &queue_);
    call.reader->StartCall();
    call.reader->Finish(&call.response, &call.status, &call);
    return call.sent;
  }

  std::optional<CallResult> Wait(Nanos until) override {
    std::unique_lock lock(mutex_);
    if (!has_ended_.wait_until(lock, Clock::time_point(until),
                               [this] { return !ended_.empty(); })) {
      return std::nullopt;
    }
    const auto node = calls_.extract(ended_.front());
    ended_.pop_front();
    lock.unlock();
    const LoadCall& call = *node.value();
    return CallResult{call.due, call.sent, call.ended, call.Battles(method_)};
  }

  void CancelAll() override {
    for (const auto& call : calls_) call->context.TryCancel();
  }

 private:
  using Clock = std::chrono::steady_clock;

  void Receive() {
    void* tag = nullptr;
    bool unused = false;
    while (queue_.Next(&tag, &unused)) {
      auto* const call = static_cast<LoadCall*>(tag);
      call->ended = Now();
      {
        const std::scoped_lock lock(mutex_);
        ended_.push_back(call);
      }
      has_ended_.notify_one();
    }
  }

  const LoadMethod method_;
  const std::string path_ = absl::StrCat(
      "/", v1::BattleService::service_full_name(),
      method_ == LoadMethod::kSimulate ? "/Simulate" : "/BatchSimulate");
  const client::Target server_;
  const Requests requests_;
  const std::shared_ptr<grpc::Channel> channel_;
  grpc::GenericStub stub_;
  grpc::CompletionQueue queue_;
  // The calls that have been sent, and that Wait has not returned yet.
  absl::flat_hash_set<std::unique_ptr<LoadCall>> calls_;

  std::mutex mutex_;
  std::condition_variable has_ended_;
  std::deque<LoadCall*> ended_;  // Guarded by mutex_.

  std::thread receiver_;
};

}  // namespace

std::unique_ptr<GrpcEndpoint> GrpcEndpoint::Open(const client::Target& server,
                                                 LoadMethod method,
                                                 Requests requests) {
  return std::make_unique<CompletionQueueEndpoint>(server, method,
                                                   std::move(requests));
}

}  // namespace lanesim::load
