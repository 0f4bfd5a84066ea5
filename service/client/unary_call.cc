#include "service/client/unary_call.h"

#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "google/protobuf/message_lite.h"
#include "service/client/retry_policy.h"
#include "service/client/stream_limiter.h"
#include "service/client/stream_reader.h"
#include "service/client/stream_transport.h"
#include "sim/base/status_macros.h"

namespace lanesim::client {
namespace {

// An attempt to connect ends sooner, so a call this long has reached a server.
constexpr auto kSurelyConnected = std::chrono::seconds(5);

// Returns the end of the one open call, with the last message before it.
StreamTransport::Event AwaitEnd(StreamTransport& transport) {
  std::optional<std::string> message;
  while (true) {
    auto event = transport.Wait(transport.Now() + std::chrono::seconds(1));
    if (!event.has_value()) continue;
    std::swap(message, event->message);
    if (!message.has_value()) return *std::move(event);
  }
}

}  // namespace

absl::Status CallUnary(StreamTransport& transport,
                       const google::protobuf::MessageLite& request,
                       google::protobuf::MessageLite& response,
                       std::optional<std::chrono::milliseconds> give_up_after) {
  using Time = StreamTransport::Time;
  Time waited{0};
  RetryPolicy policy(transport.name(), give_up_after, waited);
  StreamLimiter limiter;
  while (true) {
    const Time opened = transport.Now();
    transport.Open(request);
    const StreamTransport::Event end = AwaitEnd(transport);
    if (end.status.ok()) {
      return end.message.has_value() && response.ParseFromString(*end.message)
                 ? absl::OkStatus()
                 : ProtocolError("it is malformed");
    }
    const FailureKind kind = ClassifyFailure(end);
    if (kind == FailureKind::kFinal || kind == FailureKind::kTooLarge)
      return end.status;
    if (transport.Now() - opened >= kSurelyConnected) policy.Accepted();
    policy.Failed(kind, end.status);
    if (end.retry_after.has_value()) policy.AskedToWait(waited);
    RETURN_IF_ERROR(policy.Check(waited));

    limiter.Failed(waited, end.retry_after);
    const Time wake = limiter.NextWake(Time::max());
    transport.Wait(transport.Now() + (wake - waited));
    waited = wake;
    // This frees the slot whose back-off has ended.
    limiter.HasRoom(0, waited);
  }
}

}  // namespace lanesim::client
