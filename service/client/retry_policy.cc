#include "service/client/retry_policy.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "service/client/stream_transport.h"
#include "sim/base/text/field_error.h"

namespace lanesim::client {
namespace {

// A single attempt could reach a server just as it shuts down.
constexpr int64_t kTriesAtStart = 4;
// This is long enough to connect to every server and ask it.
constexpr RetryPolicy::Time kSearchAtStart = std::chrono::seconds(4);

}  // namespace

FailureKind ClassifyFailure(const StreamTransport::Event& end) {
  switch (end.status.code()) {
    case absl::StatusCode::kUnavailable:
    case absl::StatusCode::kCancelled:
    case absl::StatusCode::kDeadlineExceeded:
    case absl::StatusCode::kAborted:
    // gRPC gives these two for some broken connections.
    case absl::StatusCode::kInternal:
    case absl::StatusCode::kUnknown:
      return FailureKind::kBroken;
    case absl::StatusCode::kResourceExhausted:
      return end.too_large ? FailureKind::kTooLarge : FailureKind::kBusy;
    case absl::StatusCode::kFailedPrecondition:
    case absl::StatusCode::kUnimplemented:
      return FailureKind::kUnsuitable;
    default:
      return FailureKind::kFinal;
  }
}

void RetryPolicy::Progressed(Time now) {
  since_ = now;
  broken_ = 0;
  asked_to_wait_.reset();
  last_error_ = last_unsuitable_ = absl::OkStatus();
}

void RetryPolicy::Failed(FailureKind kind, const absl::Status& error) {
  last_error_ = error;
  if (kind == FailureKind::kBroken) ++broken_;
  if (kind == FailureKind::kBusy) reached_server_ = true;
  if (kind == FailureKind::kUnsuitable) last_unsuitable_ = error;
}

absl::Status RetryPolicy::Check(Time now) const {
  const Time waited = now - since_;
  const bool busy =
      asked_to_wait_.has_value() && now - *asked_to_wait_ < kDefaultLimit;
  const Time limit = limit_.value_or(busy ? kLimitWhileBusy : kDefaultLimit);
  if (!reached_server_ && !last_unsuitable_.ok()) {
    if (waited < std::min(kSearchAtStart, limit)) return absl::OkStatus();
    return text::WithReason(
        text::ReasonOf(last_unsuitable_),
        absl::FailedPreconditionError(absl::StrCat(
            "no server at ", servers_,
            " can play this batch: ", last_unsuitable_.message())));
  }
  if (!reached_server_ && broken_ >= kTriesAtStart) {
    return absl::UnavailableError(absl::StrCat(
        "cannot reach a server at ", servers_, ": ", last_error_.message()));
  }
  if (waited < limit) return absl::OkStatus();
  std::string message =
      absl::StrCat("gave up after ", limit / std::chrono::milliseconds(1),
                   " ms without a result from ", servers_);
  if (!last_error_.ok())
    absl::StrAppend(&message, "; the last error was: ", last_error_.message());
  return absl::UnavailableError(message);
}

}  // namespace lanesim::client
