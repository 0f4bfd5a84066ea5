#include "service/client/grpc_transport.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "google/protobuf/message_lite.h"
#include "grpcpp/client_context.h"
#include "grpcpp/completion_queue.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/support/byte_buffer.h"
#include "service/client/channel.h"
#include "service/client/retry_policy.h"
#include "service/client/status_reader.h"
#include "service/client/stream_transport.h"
#include "service/client/target.h"
#include "service/net/byte_buffer.h"
#include "service/net/channel_arguments.h"
#include "service/net/trailers.h"

namespace lanesim::client {
namespace {

std::shared_ptr<grpc::Channel> OpenBalancedChannel(const Target& target,
                                                   int max_message_bytes) {
  grpc::ChannelArguments arguments;
  arguments.SetLoadBalancingPolicyName("round_robin");
  return OpenChannel(
      target,
      {// gRPC would not retry a stream that has begun.
       {GRPC_ARG_ENABLE_RETRIES, 0},
       // Advance checks the size, since newer releases of gRPC may report their
       // own check as a mere cancel. This one bounds what gRPC inflates.
       {GRPC_ARG_MAX_RECEIVE_MESSAGE_LENGTH,
        static_cast<int>(std::min<int64_t>(int64_t{2} * max_message_bytes,
                                           std::numeric_limits<int>::max()))},
       // Despite its name, this is how long an attempt to connect may take.
       {GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 3000},
       {GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100},
       {GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000},
       {GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 5000},
       // While the sink holds this thread, gRPC reads its sockets only every
       // five seconds. The keepalive timeout must be well above that.
       {GRPC_ARG_KEEPALIVE_TIME_MS, 10'000},
       {GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 10'000},
       {net::kPingTimeoutArgument, 10'000},
       // A stream sends nothing after its request, and must ping nonetheless.
       {GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0},
       // A fixed window bounds what gRPC holds for a stream that is not read.
       {GRPC_ARG_HTTP2_BDP_PROBE, 0},
       {GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 1 << 20}},
      arguments);
}

// One call. It always has exactly one operation pending in the
// completion queue, and that operation's tag is the call's address.
struct StreamCall {
  enum class Stage : uint8_t { kWriting, kReading, kFinishing };

  std::string Message() const {
    std::string bytes;
    net::AppendTo(buffer, bytes);
    return bytes;
  }

  int64_t number = 0;
  Stage stage = Stage::kWriting;
  bool closed = false;
  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream;
  grpc::ByteBuffer buffer;
  grpc::Status status;
};

class GrpcStreamTransport final : public StreamTransport {
 public:
  GrpcStreamTransport(const Target& target, const std::string& method,
                      int max_message_bytes)
      : target_(target),
        path_("/lanesim.v1." + method),
        max_message_bytes_(max_message_bytes),
        stub_(OpenBalancedChannel(target, max_message_bytes)) {}

  ~GrpcStreamTransport() override {
    for (const auto& [number, call] : calls_) Close(number);
    void* tag = nullptr;
    bool ok = false;
    while (!calls_.empty() && queue_.Next(&tag, &ok)) Advance(tag, ok);
    queue_.Shutdown();
    while (queue_.Next(&tag, &ok)) {
    }
  }

  std::string name() const override { return target_.name; }

  Time Now() override {
    return std::chrono::steady_clock::now().time_since_epoch();
  }

  int64_t Open(const google::protobuf::MessageLite& request) override {
    StreamCall& call = calls_[++opened_];
    call.number = opened_;
    call.context.AddMetadata(net::kRequestIdHeader,
                             absl::StrCat(id_, "-", call.number));
    call.context.AddMetadata(net::kPriorityHeader, net::kBackgroundPriority);
    if (!target_.caller.empty())
      call.context.AddMetadata(net::kCallerHeader, target_.caller);
    // Corking sends the headers with the request, so that starting the call
    // needs no tag of its own.
    call.context.set_initial_metadata_corked(true);
    call.stream = stub_.PrepareCall(&call.context, path_, &queue_);
    call.stream->StartCall(nullptr);
    call.stream->WriteLast(net::ToBuffer(request.SerializeAsString()), {},
                           &call);
    return call.number;
  }

  void Close(int64_t stream) override {
    StreamCall& call = calls_.at(stream);
    call.closed = true;
    call.context.TryCancel();
  }

  std::optional<Event> Wait(Time until) override {
    const auto deadline = std::chrono::system_clock::now() + (until - Now());
    void* tag = nullptr;
    bool ok = false;
    while (queue_.AsyncNext(&tag, &ok, deadline) ==
           grpc::CompletionQueue::GOT_EVENT) {
      if (std::optional<Event> event = Advance(tag, ok)) return event;
    }
    return std::nullopt;
  }

 private:
  // Returns the message that the call has read, or ends the call if that is too
  // large.
  Event Received(StreamCall& call) {
    answered_ = true;
    if (call.buffer.Length() <= max_message_bytes_)
      return {.stream = call.number,
              .peer = call.context.peer(),
              .message = call.Message()};
    Close(call.number);
    return {.stream = call.number,
            .status = absl::ResourceExhaustedError(absl::StrCat(
                "received a message larger than max (", call.buffer.Length(),
                " vs. ", max_message_bytes_, ")")),
            .too_large = true};
  }

  // Starts a call's next operation, now that its last one has completed.
  std::optional<Event> Advance(void* tag, bool ok) {
    using Stage = StreamCall::Stage;
    StreamCall& call = *static_cast<StreamCall*>(tag);
    std::optional<Event> event;
    if (call.stage == Stage::kFinishing) {
      if (!call.closed) {
        std::string cause = call.status.error_message();
        if (!answered_) cause += target_.TlsHintFor(cause);
        const RetryAdvice advice = RetryAdviceOf(call.status, call.context);
        event = {.stream = call.number,
                 .status = WithFaultInDetails(
                     {static_cast<absl::StatusCode>(call.status.error_code()),
                      cause},
                     call.status.error_details()),
                 .retry_after = advice.retry_after,
                 .too_large = advice.too_large};
      }
      // The number is copied because erasing destroys the call.
      const int64_t number = call.number;
      calls_.erase(number);
    } else if (call.stage == Stage::kReading && !ok) {
      call.stage = Stage::kFinishing;
      call.stream->Finish(&call.status, &call);
    } else {
      if (call.stage == Stage::kReading && !call.closed) event = Received(call);
      // After a failed write this read fails too, which leads to Finish.
      call.stage = Stage::kReading;
      call.stream->Read(&call.buffer, &call);
    }
    return event;
  }

  const Target& target_;
  const std::string path_;
  const size_t max_message_bytes_;
  // Whether any server has sent a message.
  bool answered_ = false;
  const std::string id_ = absl::StrFormat("batch-%08x", std::random_device()());
  grpc::GenericStub stub_;
  grpc::CompletionQueue queue_;
  std::map<int64_t, StreamCall> calls_;
  int64_t opened_ = 0;
};

}  // namespace

std::unique_ptr<StreamTransport> OpenTransport(const Target& target,
                                               const std::string& method,
                                               int max_message_bytes) {
  return std::make_unique<GrpcStreamTransport>(target, method,
                                               max_message_bytes);
}

}  // namespace lanesim::client
