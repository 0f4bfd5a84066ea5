#include "service/server/calls/request_summary.h"

#include <cstdint>
#include <optional>
#include <string_view>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/message_lite.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/compat/protobuf.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/wire/wire_format.h"

namespace lanesim::server {
namespace {

// Field 1 holds the decks of a batch, and the batch of a StreamBatchRequest.
constexpr uint32_t kFirstFieldTag = wire::DelimitedTag(1);
static_assert(v1::BatchSimulateRequest::kDecksFieldNumber == 1 &&
              v1::StreamBatchRequest::kBatchFieldNumber == 1);

// Passes each value of field 1 to `on_first`, and merges all other fields into
// `rest`. Returns false for malformed bytes, or when `fields_left` runs out.
bool SplitOffFirstField(std::string_view bytes, int64_t& fields_left,
                        google::protobuf::MessageLite& rest, auto on_first) {
  for (fiber::PauseCounter pause(1024); !bytes.empty(); pause.Step()) {
    const std::string_view from = bytes;
    uint64_t tag = 0;
    uint64_t number = 0;
    std::string_view payload;
    if (--fields_left < 0 || !wire::TakeVarint(bytes, tag) ||
        !wire::TakeValue(tag, bytes, number, payload))
      return false;
    if (tag == kFirstFieldTag) {
      if (!on_first(payload)) return false;
      continue;
    }
    google::protobuf::io::CodedInputStream field(
        reinterpret_cast<const uint8_t*>(from.data()),
        static_cast<int>(from.size() - bytes.size()));
    if (!rest.MergeFromCodedStream(&field)) return false;
  }
  return true;
}

}  // namespace

std::optional<BatchSummary> SummarizeBatch(Method method,
                                           std::string_view bytes,
                                           int64_t max_fields) {
  // Protobuf would otherwise log a client's invalid UTF-8.
  const compat::LogSilencer silencer;
  BatchSummary summary;
  const auto add_batch = [&](std::string_view batch) {
    return SplitOffFirstField(batch, max_fields, *summary.rest.mutable_batch(),
                              [&](std::string_view /*deck*/) {
                                ++summary.decks;
                                return true;
                              });
  };
  const bool whole =
      method == Method::kStreamBatch
          ? SplitOffFirstField(bytes, max_fields, summary.rest, add_batch)
          : add_batch(bytes);
  if (!whole) return std::nullopt;
  return summary;
}

}  // namespace lanesim::server
