#include "service/client/patience.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "service/client/streams.h"

namespace lanesim::client {
namespace {

// One try could meet a server just as it goes away.
constexpr int64_t kTriesAtStart = 4;
// Long enough for every server to have been connected to, and asked.
constexpr Patience::Time kSearchAtStart = std::chrono::seconds(4);

}  // namespace

Setback SetbackOf(const Streams::Event& end) {
  switch (end.status.code()) {
    case absl::StatusCode::kUnavailable:
    case absl::StatusCode::kCancelled:
    case absl::StatusCode::kDeadlineExceeded:
    case absl::StatusCode::kAborted:
    // gRPC gives these two for some broken connections.
    case absl::StatusCode::kInternal:
    case absl::StatusCode::kUnknown:
      return Setback::kBroken;
    case absl::StatusCode::kResourceExhausted:
      return end.too_large ? Setback::kTooLarge : Setback::kBusy;
    case absl::StatusCode::kFailedPrecondition:
    case absl::StatusCode::kUnimplemented:
      return Setback::kUnsuitable;
    default:
      return Setback::kFinal;
  }
}

void Patience::Progressed(Time now) {
  since_ = now;
  broken_ = 0;
  last_error_ = last_unsuitable_ = absl::OkStatus();
}

void Patience::Failed(Setback setback, const absl::Status& error) {
  last_error_ = error;
  if (setback == Setback::kBroken) ++broken_;
  if (setback == Setback::kBusy) in_touch_ = true;
  if (setback == Setback::kUnsuitable) last_unsuitable_ = error;
}

absl::Status Patience::Check(Time now) const {
  const Time waited = now - since_;
  if (!in_touch_ && !last_unsuitable_.ok()) {
    if (waited < std::min(kSearchAtStart, limit_)) return absl::OkStatus();
    return absl::FailedPreconditionError(
        absl::StrCat("no server at ", servers_,
                     " can play this batch: ", last_unsuitable_.message()));
  }
  if (!in_touch_ && broken_ >= kTriesAtStart) {
    return absl::UnavailableError(absl::StrCat(
        "cannot reach a server at ", servers_, ": ", last_error_.message()));
  }
  if (waited < limit_) return absl::OkStatus();
  std::string message =
      absl::StrCat("gave up after ", limit_ / std::chrono::milliseconds(1),
                   " ms without a result from ", servers_);
  if (!last_error_.ok()) {
    absl::StrAppend(&message, "; the last error was: ", last_error_.message());
  }
  return absl::UnavailableError(message);
}

}  // namespace lanesim::client
