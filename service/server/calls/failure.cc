#include "service/server/calls/failure.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/cord.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/error.pb.h"
#include "service/net/trailers.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/utf8.h"
#include "sim/base/wire/writer.h"

namespace lanesim::server {
namespace {

// A fault's path, value and cause are each cut at this length.
constexpr size_t kMaxFaultPartBytes = 256;

std::string Shortened(std::string_view text, size_t max_bytes) {
  if (text.size() <= max_bytes && text::IsUtf8(text)) return std::string(text);
  constexpr std::string_view kEllipsis = "...";
  return std::string(text::CutToBytes(text, max_bytes - kEllipsis.size()))
      .append(kEllipsis);
}

// Debian has no C++ library of googleapis' google/rpc/status.proto and
// error_details.proto, so the functions below write their few fields by number.

// Adds one of a Status's details: an Any with the message that `write` writes.
void WriteDetail(const char* type, wire::Writer& out, auto write) {
  enum : uint8_t { kTypeUrl = 1, kValue = 2, kStatusDetails = 3 };
  out.Message(kStatusDetails, [&] {
    out.Text(kTypeUrl, absl::StrCat("type.googleapis.com/google.rpc.", type));
    out.Message(kValue, write);
  });
}

void WriteErrorInfo(const text::FieldFault& fault, wire::Writer& out) {
  enum : uint8_t { kReason = 1, kDomain = 2, kMetadata = 3 };
  enum : uint8_t { kKey = 1, kValue = 2 };
  const auto write_metadata = [&](const char* key, std::string_view value) {
    if (value.empty()) return;
    out.Message(kMetadata, [&] {
      out.Text(kKey, key);
      out.Text(kValue, Shortened(value, kMaxFaultPartBytes));
    });
  };
  WriteDetail("ErrorInfo", out, [&] {
    out.Text(kReason, v1::Reason_Name(fault.reason));
    out.Text(kDomain, "lanesim");
    write_metadata("field", fault.path);
    write_metadata("value", fault.value);
  });
}

void WriteBadRequest(const text::FieldFault& fault, wire::Writer& out) {
  enum : uint8_t { kFieldViolations = 1, kField = 1, kDescription = 2 };
  WriteDetail("BadRequest", out, [&] {
    out.Message(kFieldViolations, [&] {
      out.Text(kField, Shortened(fault.path, kMaxFaultPartBytes));
      out.Text(kDescription, Shortened(fault.cause, kMaxFaultPartBytes));
    });
  });
}

void WriteRetryInfo(int64_t wait_ms, wire::Writer& out) {
  enum : uint8_t { kRetryDelay = 1, kSeconds = 1, kNanos = 2 };
  WriteDetail("RetryInfo", out, [&] {
    out.Message(kRetryDelay, [&] {
      out.Number(kSeconds, wait_ms / 1000);
      out.Number(kNanos, wait_ms % 1000 * 1'000'000);
    });
  });
}

// Returns the encoded `details` fields of a Status.
std::string DetailFields(const absl::Status& error,
                         const text::FieldFault& fault) {
  wire::Writer out;
  if (fault.reason != v1::REASON_UNSPECIFIED) WriteErrorInfo(fault, out);
  if (!fault.path.empty()) WriteBadRequest(fault, out);
  const auto wait = error.GetPayload(net::kRetryTrailer);
  if (int64_t wait_ms = 0; wait.has_value() &&
                           absl::SimpleAtoi(std::string(*wait), &wait_ms) &&
                           wait_ms >= 0) {
    WriteRetryInfo(wait_ms, out);
  }
  return std::move(out).Take();
}

std::string RichStatus(absl::StatusCode code, std::string_view message,
                       std::string_view detail_fields) {
  enum : uint8_t { kCode = 1, kMessage = 2 };
  if (detail_fields.empty()) return "";
  wire::Writer out;
  out.Number(kCode, static_cast<int>(code));
  out.Text(kMessage, message);
  out.Append(detail_fields);
  return std::move(out).Take();
}

// The details travel in base64.
size_t WireBytes(const Failure& failure) {
  return PercentEncode(failure.message).size() +
         (failure.details.size() + 2) / 3 * 4;
}

}  // namespace

Failure FailureOf(const absl::Status& error) {
  // This may be called inside gRPC, where a wire::Writer must not pause.
  const fiber::ScopedPauseHandler no_pauses(nullptr);
  const text::FieldFault fault =
      text::FaultOf(error).value_or(text::FieldFault());
  Failure failure;
  if (fault.reason != v1::REASON_UNSPECIFIED) {
    failure.trailers.emplace_back(net::kReasonTrailer,
                                  v1::Reason_Name(fault.reason));
  }
  for (const char* key : {net::kRetryTrailer, net::kResponseLimitTrailer}) {
    if (const auto value = error.GetPayload(key))
      failure.trailers.emplace_back(key, std::string(*value));
  }

  // Clients expect the same message in both places. The details are short
  // enough that a message of a quarter of the usual limit always fits.
  const std::string detail_fields = DetailFields(error, fault);
  const std::string_view whole(error.message().data(), error.message().size());
  size_t max_bytes = kMaxStatusMessageBytes;
  do {
    failure.message = Shortened(whole, max_bytes);
    failure.details = RichStatus(error.code(), failure.message, detail_fields);
    max_bytes -= kMaxStatusMessageBytes / 8;
  } while (WireBytes(failure) > kMaxFailureBytes);
  return failure;
}

std::string PercentEncode(std::string_view message) {
  std::string encoded;
  for (const unsigned char byte : message) {
    if (absl::ascii_isprint(byte) && byte != '%') {
      encoded += static_cast<char>(byte);
    } else {
      absl::StrAppend(&encoded, "%", absl::Hex(byte, absl::kZeroPad2));
    }
  }
  return encoded;
}

}  // namespace lanesim::server
