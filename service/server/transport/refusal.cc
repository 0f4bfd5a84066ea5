#include "service/server/transport/refusal.h"

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/error.pb.h"
#include "service/net/trailers.h"
#include "service/server/calls/call_headers.h"
#include "service/server/calls/failure.h"
#include "service/server/calls/status_details.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"

namespace lanesim::server {
namespace {

absl::Status Exhausted(v1::Reason reason, const std::string& message,
                       int retry_ms) {
  absl::Status error =
      text::WithReason(reason, absl::ResourceExhaustedError(message));
  SetTrailer(error, net::kRetryTrailer, retry_ms);
  return error;
}

}  // namespace

Refusal Refusal::TooLarge(const std::string& message) {
  return {RefusalReason::kTooLarge,
          Exhausted(v1::REASON_REQUEST_TOO_LARGE, message, /*retry_ms=*/-1)};
}

Refusal Refusal::NoRoom(bool live) {
  const int retry_ms = RetryDelayMs(live);
  return {RefusalReason::kNoRoom,
          Exhausted(v1::REASON_SERVER_BUSY,
                    absl::StrCat("the server is busy: it has no room to "
                                 "receive the request; retry in ",
                                 retry_ms, " ms"),
                    retry_ms)};
}

Refusal Refusal::Compression(const std::string& encoding,
                             const char* accepted) {
  return {RefusalReason::kCompression,
          text::FieldError(
              v1::REASON_UNSUPPORTED_COMPRESSION, "grpc-encoding", encoding,
              absl::StrCat("this method does not take ", text::Quote(encoding),
                           "; it takes ", accepted),
              absl::StatusCode::kUnimplemented),
          accepted};
}

void Refusal::AppendTrailers(http2::HeaderFields& fields) const {
  const Failure failure = FailureOf(error);
  fields.insert(
      fields.end(),
      {{"grpc-status", absl::StrCat(static_cast<int>(error.code()))},
       {"grpc-message", PercentEncode(failure.message)},
       {"grpc-status-details-bin", http2::BinaryValue(failure.details)},
       {net::kRequestIdHeader, request_id},
       {kTimingTrailer, ServerTiming({})}});
  fields.insert(fields.end(), failure.trailers.begin(), failure.trailers.end());
  if (!accepted_encodings.empty())
    fields.emplace_back("grpc-accept-encoding", accepted_encodings);
}

}  // namespace lanesim::server
