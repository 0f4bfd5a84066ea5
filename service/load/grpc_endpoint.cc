#include "service/load/grpc_endpoint.h"

#include <algorithm>
#include <array>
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
#include "grpc/compression.h"
#include "grpcpp/client_context.h"
#include "grpcpp/completion_queue.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/slice.h"
#include "lanesim/v1/battle_service.grpc.pb.h"
#include "lanesim/v1/error.pb.h"
#include "service/client/channel.h"
#include "service/client/retry_policy.h"
#include "service/client/target.h"
#include "service/load/traffic.h"
#include "service/net/byte_buffer.h"
#include "service/net/trailers.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"

namespace lanesim::load {
namespace {

const char* PathOf(CallKind kind) {
  switch (kind) {
    case CallKind::kBatchSimulate:
      return "/lanesim.v1.BattleService/BatchSimulate";
    case CallKind::kSimulate:
      return "/lanesim.v1.BattleService/Simulate";
    case CallKind::kStartRun:
      return "/lanesim.v1.RunService/StartRun";
    default:
      return "/lanesim.v1.RunService/ApplyChoice";
  }
}

// Hands the request's bytes to gRPC without copying them. gRPC may keep them
// for longer than the call lasts, so each slice has a share in their ownership.
grpc::ByteBuffer BufferOf(Request request) {
  if (request.shared == nullptr) return net::ToBuffer(std::move(request.bytes));
  const auto slice_of = [](std::shared_ptr<const std::string> bytes) {
    using Owner = std::shared_ptr<const std::string>;
    auto* const owner = new Owner(std::move(bytes));
    return grpc::Slice(
        const_cast<char*>((*owner)->data()), (*owner)->size(),
        [](void* share) { delete static_cast<Owner*>(share); }, owner);
  };
  const std::array slices = {
      slice_of(std::make_shared<const std::string>(std::move(request.bytes))),
      slice_of(std::move(request.shared))};
  return {slices.data(), slices.size()};
}

// Returns the set of compressions that the client accepts, as gRPC's bits.
int AcceptedCompressions(const CallerOptions& caller) {
  return 1 << GRPC_COMPRESS_NONE |
         (caller.accepts_gzip ? 1 << GRPC_COMPRESS_GZIP : 0);
}

struct LoadCall {
  absl::StatusOr<std::string> Response() const {
    if (!status.ok()) return Error();
    std::string bytes;
    if (!net::AppendTo(response, bytes))
      return absl::InternalError("the call ended without a response");
    return bytes;
  }

  // A reason that this release does not know is left out.
  absl::Status Error() const {
    absl::Status error(static_cast<absl::StatusCode>(status.error_code()),
                       status.error_message());
    const auto& trailers = context.GetServerTrailingMetadata();
    const auto name = trailers.find(net::kReasonTrailer);
    v1::Reason reason = v1::REASON_UNSPECIFIED;
    if (name == trailers.end() ||
        !v1::Reason_Parse(std::string(name->second.data(), name->second.size()),
                          &reason)) {
      return error;
    }
    return text::WithReason(reason, std::move(error));
  }

  CallKind kind = CallKind::kBatchSimulate;
  int sender = 0;
  int64_t request_bytes = 0;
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
  CompletionQueueEndpoint(const client::Target& server,
                          const CallerOptions& caller)
      : server_(server),
        caller_(caller),
        // Retries would hide failures, and long back-offs a recovery.
        channel_(client::OpenChannel(
            server, {{GRPC_ARG_ENABLE_RETRIES, 0},
                     {GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000},
                     {GRPC_COMPRESSION_CHANNEL_ENABLED_ALGORITHMS_BITSET,
                      AcceptedCompressions(caller)}})),
        stub_(channel_),
        receiver_([this] { Receive(); }) {}

  ~CompletionQueueEndpoint() override {
    CancelAll();
    queue_.Shutdown();
    receiver_.join();
  }

  void SetTraffic(std::unique_ptr<Traffic> traffic) override {
    traffic_ = std::move(traffic);
  }

  absl::StatusOr<v1::Catalog> GetCatalog() override {
    constexpr std::chrono::seconds kTimeout{3};
    const auto deadline = std::chrono::system_clock::now() + kTimeout;
    v1::GetCatalogResponse response;
    grpc::Status status;
    for (std::chrono::milliseconds back_off{10};; back_off *= 2) {
      grpc::ClientContext context;
      context.set_deadline(deadline);
      AddHeaders(context);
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
    if (status.error_code() == grpc::StatusCode::INVALID_ARGUMENT) {
      return absl::InvalidArgumentError(absl::StrCat(
          server_.name,
          " refused the call: ", text::Escape(status.error_message())));
    }
    return absl::UnavailableError(
        absl::StrCat("cannot reach a lanesim server at ", server_.name, ": ",
                     text::Escape(status.error_message()),
                     server_.TlsHintFor(status.error_message())));
  }

  Nanos Now() override { return Clock::now().time_since_epoch(); }

  Nanos Send(Nanos due, Nanos deadline) override {
    Request request = traffic_->Next();
    LoadCall& call = **calls_.insert(std::make_unique<LoadCall>()).first;
    call.kind = request.kind;
    call.sender = request.sender;
    const grpc::ByteBuffer bytes = BufferOf(std::move(request));
    call.request_bytes = static_cast<int64_t>(bytes.Length());
    AddHeaders(call.context);
    call.due = due;
    call.sent = Now();
    call.context.set_deadline(std::chrono::system_clock::now() + deadline);
    call.reader = stub_.PrepareUnaryCall(&call.context, PathOf(call.kind),
                                         bytes, &queue_);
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
    return CallResult{.due = call.due,
                      .sent = call.sent,
                      .ended = call.ended,
                      .battles = traffic_->Finish(call.sender, call.Response()),
                      .kind = call.kind,
                      .request_bytes = call.request_bytes};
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

  void AddHeaders(grpc::ClientContext& context) const {
    if (!caller_.name.empty())
      context.AddMetadata(net::kCallerHeader, caller_.name);
    if (caller_.background)
      context.AddMetadata(net::kPriorityHeader, net::kBackgroundPriority);
  }

  const client::Target server_;
  const CallerOptions caller_;
  std::unique_ptr<Traffic> traffic_;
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
                                                 const CallerOptions& caller) {
  return std::make_unique<CompletionQueueEndpoint>(server, caller);
}

}  // namespace lanesim::load
