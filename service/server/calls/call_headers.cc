#include "service/server/calls/call_headers.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/error.pb.h"
#include "service/net/trailers.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"

namespace lanesim::server {
namespace {

constexpr char kTraceHeader[] = "traceparent";
constexpr char kNormalPriority[] = "normal";

absl::Status BadHeader(const char* name, std::string_view value,
                       const std::string& cause) {
  return text::FieldError(v1::REASON_BAD_HEADER, name, std::string(value),
                          cause);
}

std::string_view LastValue(Headers headers, std::string_view name) {
  std::string_view last;
  for (const auto& [key, value] : headers) {
    if (key == name) last = value;
  }
  return last;
}

// Returns the value of a header that may be repeated only with the same value.
// An empty value counts as none.
absl::StatusOr<std::string_view> OnlyValue(Headers headers, const char* name) {
  std::string_view only;
  for (const auto& [key, value] : headers) {
    if (key != name || value.empty()) continue;
    if (!only.empty() && value != only) {
      return BadHeader(name, value,
                       absl::StrCat("was sent as both ", text::Quote(only),
                                    " and ", text::Quote(value)));
    }
    only = value;
  }
  return only;
}

absl::Status ReadCallerHeader(Headers headers, CallOrigin& origin) {
  ASSIGN_OR_RETURN(const std::string_view name,
                   OnlyValue(headers, net::kCallerHeader));
  if (name.size() > kMaxCallerBytes) {
    return BadHeader(
        net::kCallerHeader, name,
        absl::StrCat("has ", name.size(), " bytes, and the limit is ",
                     kMaxCallerBytes));
  }
  origin.is_named = !name.empty();
  if (origin.is_named) origin.caller = name;
  return absl::OkStatus();
}

absl::Status ReadPriorityHeader(Headers headers, CallOrigin& origin) {
  ASSIGN_OR_RETURN(const std::string_view priority,
                   OnlyValue(headers, net::kPriorityHeader));
  origin.is_background = IsBackgroundPriority(priority);
  if (origin.is_background || priority.empty() ||
      absl::EqualsIgnoreCase({priority.data(), priority.size()},
                             kNormalPriority)) {
    return absl::OkStatus();
  }
  return BadHeader(
      net::kPriorityHeader, priority,
      absl::StrCat("must be ", net::kBackgroundPriority, " or ",
                   kNormalPriority, ", not ", text::Quote(priority)));
}

// Returns the trace id in a W3C traceparent, or nothing if the header is not
// valid. Its fields are the version, the trace id, the parent's id and flags.
std::string_view TraceIdIn(std::string_view header) {
  constexpr std::string_view kShape =
      "xx-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx-xxxxxxxxxxxxxxxx-xx";
  const auto fits = [](char sent, char shape) {
    if (shape == '-') return sent == '-';
    return absl::ascii_isxdigit(sent) && !absl::ascii_isupper(sent);
  };
  if (!std::ranges::equal(header.substr(0, kShape.size()), kShape, fits) ||
      header.starts_with("ff")) {
    return {};
  }
  // Versions after 00 may add fields.
  if (header.size() > kShape.size() &&
      (header.starts_with("00") || header[kShape.size()] != '-')) {
    return {};
  }
  const std::string_view trace_id = header.substr(3, 32);
  for (const std::string_view id : {trace_id, header.substr(36, 16)}) {
    if (id.find_first_not_of('0') == std::string_view::npos) return {};
  }
  return trace_id;
}

// The first half tells processes apart, and the second half counts.
std::string NewRequestId() {
  static const uint64_t kProcess = [] {
    std::random_device random;
    return std::uniform_int_distribution<uint64_t>()(random);
  }();
  static std::atomic<uint64_t> count = 0;
  return absl::StrCat(absl::Hex(kProcess, absl::kZeroPad16),
                      absl::Hex(++count, absl::kZeroPad16));
}

// Every call needs two of these, and printing a double is much slower.
std::string ThreeDecimalsOfMs(std::chrono::duration<double> time) {
  const int64_t us = std::max<int64_t>(
      std::chrono::round<std::chrono::microseconds>(time).count(), 0);
  return absl::StrCat(us / 1000, ".", absl::Dec(us % 1000, absl::kZeroPad3));
}

}  // namespace

RelayNote RelayNoteOf(Headers headers) {
  return RelayNote::Decode(LastValue(headers, kRelayNoteHeader));
}

CallOrigin OriginOf(Headers headers) {
  const RelayNote note = RelayNoteOf(headers);
  CallOrigin origin;
  origin.is_named = !note.certificate_name.empty();
  origin.caller = origin.is_named ? note.certificate_name : note.address;
  if (!origin.is_named) origin.fault = ReadCallerHeader(headers, origin);
  origin.fault.Update(ReadPriorityHeader(headers, origin));
  origin.request_id = RequestIdFor(LastValue(headers, net::kRequestIdHeader));
  origin.trace_id = TraceIdIn(OnlyValue(headers, kTraceHeader).value_or(""));
  return origin;
}

bool IsBackgroundPriority(std::string_view priority) {
  return absl::EqualsIgnoreCase({priority.data(), priority.size()},
                                net::kBackgroundPriority);
}

std::string RequestIdFor(std::string_view sent) {
  // HTTP/2 forbids a value that begins or ends with a space.
  const absl::string_view trimmed =
      absl::StripAsciiWhitespace({sent.data(), sent.size()});
  if (trimmed.empty()) return NewRequestId();
  std::string id(trimmed.substr(0, kMaxRequestIdBytes));
  std::ranges::replace_if(
      id, [](char byte) { return !absl::ascii_isprint(byte); }, '?');
  if (trimmed.size() > kMaxRequestIdBytes) id += "...";
  return id;
}

std::string ServerTiming(const CallTiming& timing) {
  return absl::StrCat("queued;dur=", ThreeDecimalsOfMs(timing.queued),
                      ", spent;dur=", ThreeDecimalsOfMs(timing.spent));
}

}  // namespace lanesim::server
