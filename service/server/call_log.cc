#include "service/server/call_log.h"

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "lanesim/v1/error.pb.h"
#include "service/net/trailers.h"
#include "service/server/calls/call_headers.h"
#include "service/server/calls/tier.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"

namespace lanesim::server {
namespace {

// A caller's own mistake is no reason to warn the operator.
LogLevel LevelOf(const CallRecord& call) {
  switch (call.status.code()) {
    case absl::StatusCode::kOk:
      return call.tier == Tier::kLive ? LogLevel::kDebug : LogLevel::kInfo;
    case absl::StatusCode::kCancelled:
    case absl::StatusCode::kDeadlineExceeded:
    case absl::StatusCode::kFailedPrecondition:
    case absl::StatusCode::kInvalidArgument:
    case absl::StatusCode::kOutOfRange:
      return LogLevel::kInfo;
    default:
      return LogLevel::kWarn;
  }
}

}  // namespace

void CallLog::Write(const CallRecord& call) {
  const LogLevel level = LevelOf(call);
  if (!log_.IsEnabled(level)) return;

  const CallOrigin& origin = call.origin;
  const std::string caller = text::Escape(origin.caller, kMaxCallerBytes);
  const v1::Reason reason = text::ReasonOf(call.status);
  const std::string reason_name =
      reason == v1::REASON_UNSPECIFIED ? "" : v1::Reason_Name(reason);
  const std::string code = absl::StatusCodeToString(call.status.code());
  const std::string error(call.status.message());
  std::vector<LogField> fields = {
      {"method", call.method},
      {"caller", caller},
      {"priority", origin.is_background ? net::kBackgroundPriority : ""},
      {"request_id", origin.request_id},
      {"trace_id", origin.trace_id},
      {"code", code},
      {"reason", reason_name},
      {"error", error},
      {"tier", kTierNames[static_cast<size_t>(call.tier)]},
      {"catalog_version", call.catalog_version},
      {"battles", call.battles},
      {"duration_ms", call.duration.count() * 1000}};
  if (absl::IsResourceExhausted(call.status)) {
    refusals_.Write(log_, level, "call", std::move(fields));
  } else {
    log_.Write(level, "call", fields);
  }
}

}  // namespace lanesim::server
