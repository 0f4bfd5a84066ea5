// Connects a Call to gRPC's callback API. The reactions run on gRPC's threads,
// so they only start, wake or cancel the Call. All work that takes time happens
// on the server's own thread pools.

#ifndef LANESIM_SERVICE_SERVER_CALLS_CALL_REACTOR_H_
#define LANESIM_SERVICE_SERVER_CALLS_CALL_REACTOR_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "grpcpp/alarm.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/byte_buffer.h"
#include "lanesim/v1/error.pb.h"
#include "service/net/byte_buffer.h"
#include "service/net/trailers.h"
#include "service/server/calls/call.h"
#include "service/server/calls/call_headers.h"
#include "service/server/calls/call_runtime.h"
#include "service/server/calls/failure.h"
#include "service/server/calls/message_gzip.h"
#include "service/server/calls/method.h"
#include "service/server/calls/received_request.h"
#include "sim/base/text/field_error.h"

namespace lanesim::server {

// Cuts off a call whose client has stopped reading. The function that
// `function` returns does so from any thread, until this object is destroyed.
class StalledCallCutter {
 public:
  StalledCallCutter(CallRuntime& runtime, grpc::CallbackServerContext& context)
      : runtime_(runtime), watched_(std::make_shared<WatchedCall>()) {
    watched_->context = &context;
  }
  StalledCallCutter(const StalledCallCutter&) = delete;
  StalledCallCutter& operator=(const StalledCallCutter&) = delete;
  ~StalledCallCutter() {
    const std::scoped_lock lock(watched_->mutex);
    watched_->context = nullptr;
  }

  auto function() const {
    return [watched = watched_, &runtime = runtime_] {
      const std::scoped_lock lock(watched->mutex);
      if (watched->context == nullptr) return;
      runtime.metrics.batches.Stalled();
      watched->context->TryCancel();
    };
  }

 private:
  struct WatchedCall {
    std::recursive_mutex mutex;
    grpc::CallbackServerContext* context = nullptr;
  };

  CallRuntime& runtime_;
  const std::shared_ptr<WatchedCall> watched_;
};

// Cuts a call off unless it is destroyed within CallOptions::stall_timeout.
class StallAlarm {
 public:
  StallAlarm(CallRuntime& runtime, grpc::CallbackServerContext& context)
      : cutter_(runtime, context) {
    alarm_.Set(std::chrono::system_clock::now() + runtime.options.stall_timeout,
               [cut = cutter_.function()](bool expired) {
                 if (expired) cut();
               });
  }

 private:
  // The cutter is destroyed first, so an alarm that is going off does nothing.
  grpc::Alarm alarm_;
  StalledCallCutter cutter_;
};

// The base of the unary and the streaming reactor. `Reactor` is gRPC's reactor
// type. The object deletes itself when gRPC is done with the call.
template <typename Reactor>
class CallReactor : public Reactor, protected CallTransport {
 public:
  // Starts the Call, and returns this reactor for the service to give to gRPC.
  Reactor* Start(Method method) {
    // gRPC also starts a call that ended before its request arrived, such as
    // one that the relay refused. The metrics and the call log leave it out.
    if (request_.has_arrived()) {
      call_ = Call::Start(runtime_, method, *this);
    } else {
      FinishWith(text::WithReason(
                     v1::REASON_MALFORMED_REQUEST,
                     absl::InvalidArgumentError("the call has no request")),
                 {});
    }
    return this;
  }

  void OnCancel() override {
    if (call_ == nullptr) return;
    // gRPC does not say why a call was cancelled. A client cancels when it
    // reaches its deadline, and the server's copy of that deadline is a little
    // later than the client's.
    constexpr std::chrono::milliseconds kSkew(20);
    if (std::chrono::system_clock::now() + kSkew >= context_.deadline()) {
      call_->Cancel(
          text::WithReason(v1::REASON_DEADLINE_EXCEEDED,
                           absl::DeadlineExceededError("the deadline passed")));
    } else {
      call_->Cancel(
          text::WithReason(v1::REASON_CANCELLED,
                           absl::CancelledError("the call was cancelled")));
    }
  }

  void OnDone() override { delete this; }

 protected:
  CallReactor(CallRuntime& runtime, grpc::CallbackServerContext& context,
              const grpc::ByteBuffer& request)
      : runtime_(runtime), context_(context), request_(request) {
    std::vector<Headers::value_type> headers;
    headers.reserve(context_.client_metadata().size());
    for (const auto& [name, value] : context_.client_metadata()) {
      headers.emplace_back(std::string_view(name.data(), name.size()),
                           std::string_view(value.data(), value.size()));
    }
    origin_ = OriginOf(headers);
    origin_.fault.Update(
        request_.Measure(runtime_.options.limits.max_request_bytes));
    compresses_ =
        !runtime_.options.no_compression && RelayNoteOf(headers).accepts_gzip;
  }

  Call& call() const { return *call_; }

  // Call WatchForStall before writing a message, and StopWatching once the
  // write is done.
  void WatchForStall() {
    stall_ = std::make_unique<StallAlarm>(runtime_, context_);
  }
  void StopWatching() { stall_.reset(); }

  bool compresses() const { return compresses_; }
  void Compress(std::string& message) override {
    if (compresses_) GzipIfWorthwhile(message);
  }

  // Hands gRPC a message, which Compress may have changed.
  static grpc::ByteBuffer ToGrpc(std::string message) {
    const bool is_gzipped = IsGzipped(message);
    grpc::ByteBuffer buffer = net::ToBuffer(std::move(message));
    if (is_gzipped) net::MarkAsGzip(buffer);
    return buffer;
  }

  // Call this before the first message is written, and not otherwise. An error
  // must come without headers, since gRPC retries no call that has had them.
  // After `announce_gzip`, gRPC compresses any plain message itself unless the
  // write forbids it.
  void AddHeaders(bool announce_gzip) {
    if (announce_gzip) context_.set_compression_algorithm(GRPC_COMPRESS_GZIP);
    context_.AddInitialMetadata(net::kRequestIdHeader, origin_.request_id);
  }

  void FinishWith(const absl::Status& status, const CallTiming& timing) {
    context_.AddTrailingMetadata(net::kRequestIdHeader, origin_.request_id);
    context_.AddTrailingMetadata(kTimingTrailer, ServerTiming(timing));
    if (status.ok()) {
      Reactor::Finish(grpc::Status::OK);
      return;
    }
    const Failure failure = FailureOf(status);
    for (const auto& [name, value] : failure.trailers)
      context_.AddTrailingMetadata(std::string(name), value);
    Reactor::Finish({static_cast<grpc::StatusCode>(status.code()),
                     failure.message, failure.details});
  }

 private:
  const CallOrigin& origin() const override { return origin_; }
  int64_t request_size() const override { return request_.size(); }
  absl::StatusOr<std::string_view> JoinRequest() override {
    return request_.Join();
  }
  void DropRequest() override { request_.Drop(); }
  std::function<void()> ResponseDropper() override {
    return cutter_.function();
  }

  CallRuntime& runtime_;
  grpc::CallbackServerContext& context_;
  CallOrigin origin_;
  ReceivedRequest request_;
  bool compresses_ = false;
  std::shared_ptr<Call> call_;
  std::unique_ptr<StallAlarm> stall_;
  StalledCallCutter cutter_{runtime_, context_};
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CALL_REACTOR_H_
