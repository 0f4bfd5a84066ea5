#include "sim/base/text/field_error.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "sim/base/text/position.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/utf8.h"

namespace lanesim::text {
namespace {

// The payload has six lines: the position's line and column, which may be
// empty, then the reason, the escaped value, the path and the cause. It never
// leaves the process.
constexpr char kFaultPayload[] = "lanesim-fault-bin";
// A value is cut at this length, so that it fits into a call's trailers.
constexpr size_t kMaxValueBytes = 256;

}  // namespace

std::string FieldFault::ToString() const {
  return path.empty() ? cause : absl::StrCat(path, ": ", cause);
}

absl::Status FieldError(absl::string_view path, absl::string_view cause,
                        absl::StatusCode code) {
  return WithFault({code, absl::StrCat(path, ": ", cause)},
                   {std::string(path), std::string(cause)});
}

absl::Status FieldError(v1::Reason reason, absl::string_view path,
                        const absl::AlphaNum& value, absl::string_view cause,
                        absl::StatusCode code) {
  return WithFault({code, absl::StrCat(path, ": ", cause)},
                   {.path = std::string(path),
                    .cause = std::string(cause),
                    .reason = reason,
                    .value = std::string(CutToBytes(
                        {value.data(), value.size()}, kMaxValueBytes))});
}

absl::Status WithReason(v1::Reason reason, absl::Status error) {
  if (error.ok()) return error;
  FieldFault fault =
      FaultOf(error).value_or(FieldFault{"", std::string(error.message())});
  fault.reason = reason;
  return WithFault(std::move(error), fault);
}

v1::Reason ReasonOf(const absl::Status& error) {
  return FaultOf(error).value_or(FieldFault()).reason;
}

absl::Status FileError(std::string_view name, std::string_view cause,
                       absl::StatusCode code) {
  return {code, Escape(name).append(": ").append(cause)};
}

absl::Status WithFault(absl::Status error, const FieldFault& fault) {
  const std::string payload = absl::StrCat(
      fault.position
          ? absl::StrCat(fault.position->line, "\n", fault.position->column)
          : "\n",
      "\n", fault.reason, "\n", absl::CEscape(fault.value), "\n", fault.path,
      "\n", fault.cause);
  // The view avoids Cord's constructor from a string, whose symbol differs
  // between clang and the g++ that built Debian's Abseil.
  error.SetPayload(kFaultPayload, absl::Cord(absl::string_view(payload)));
  return error;
}

std::optional<FieldFault> FaultOf(const absl::Status& error) {
  const auto payload = error.GetPayload(kFaultPayload);
  if (!payload.has_value()) return std::nullopt;
  std::vector<std::string> lines =
      absl::StrSplit(std::string(*payload), absl::MaxSplits('\n', 5));
  FieldFault fault = {std::move(lines[4]), std::move(lines[5])};
  if (int reason = 0; absl::SimpleAtoi(lines[2], &reason))
    fault.reason = static_cast<v1::Reason>(reason);
  absl::CUnescape(lines[3], &fault.value);
  if (Position position; absl::SimpleAtoi(lines[0], &position.line) &&
                         absl::SimpleAtoi(lines[1], &position.column)) {
    fault.position = position;
  }
  return fault;
}

absl::Status WithinField(absl::string_view outer, const absl::Status& error) {
  if (error.ok()) return error;
  absl::Status within(error.code(), absl::StrCat(outer, error.message()));
  std::optional<FieldFault> fault = FaultOf(error);
  if (!fault) return within;
  fault->path = absl::StrCat(outer, fault->path);
  return WithFault(std::move(within), *fault);
}

absl::Status RenameField(const absl::Status& error, std::string_view from,
                         std::string_view to) {
  std::optional<FieldFault> fault = FaultOf(error);
  if (!fault || !fault->path.starts_with(from)) return error;
  const std::string rest = fault->path.substr(from.size());
  if (!rest.empty() && rest[0] != '.' && rest[0] != '[') return error;
  fault->path.replace(0, from.size(), to);
  return WithFault({error.code(), fault->ToString()}, *fault);
}

std::optional<int64_t> FaultyElement(const absl::Status& error,
                                     absl::string_view list) {
  const std::string path = FaultOf(error).value_or(FieldFault()).path;
  absl::string_view rest = path;
  int64_t index = 0;
  if (absl::ConsumePrefix(&rest, list) && absl::ConsumePrefix(&rest, "[") &&
      absl::SimpleAtoi(rest.substr(0, rest.find(']')), &index)) {
    return index;
  }
  return std::nullopt;
}

}  // namespace lanesim::text
