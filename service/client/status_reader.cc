#include "service/client/status_reader.h"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "lanesim/v1/error.pb.h"
#include "sim/base/text/fault_message.h"
#include "sim/base/wire/wire_format.h"

namespace lanesim::client {
namespace {

// Returns each value of a field that holds text or a message. It stops at
// malformed bytes.
std::vector<std::string_view> ValuesOf(std::string_view message, int field) {
  std::vector<std::string_view> values;
  uint64_t tag = 0;
  uint64_t number = 0;
  std::string_view payload;
  while (wire::TakeVarint(message, tag) &&
         wire::TakeValue(tag, message, number, payload)) {
    if (tag == wire::DelimitedTag(field)) values.push_back(payload);
  }
  return values;
}

std::string ValueOf(std::string_view message, int field) {
  const std::vector<std::string_view> values = ValuesOf(message, field);
  return values.empty() ? "" : std::string(values.back());
}

}  // namespace

absl::Status WithFaultInDetails(absl::Status error, std::string_view details) {
  // These number the fields of Status, Any, ErrorInfo and a map's entry.
  enum : uint8_t { kDetails = 3 };
  enum : uint8_t { kTypeUrl = 1, kPacked = 2 };
  enum : uint8_t { kReason = 1, kDomain = 2, kMetadata = 3 };
  enum : uint8_t { kKey = 1, kValue = 2 };
  for (const std::string_view detail : ValuesOf(details, kDetails)) {
    if (!ValueOf(detail, kTypeUrl).ends_with("/google.rpc.ErrorInfo")) continue;
    const std::string info = ValueOf(detail, kPacked);
    if (ValueOf(info, kDomain) != "lanesim") continue;
    std::map<std::string, std::string> metadata;
    for (const std::string_view entry : ValuesOf(info, kMetadata))
      metadata[ValueOf(entry, kKey)] = ValueOf(entry, kValue);
    // A reason that this release does not know stays unspecified.
    v1::Reason reason = v1::REASON_UNSPECIFIED;
    v1::Reason_Parse(ValueOf(info, kReason), &reason);
    return text::ReadFault(std::move(error), reason, metadata["field"],
                           metadata["value"]);
  }
  return error;
}

}  // namespace lanesim::client
