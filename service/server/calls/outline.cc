#include "service/server/calls/outline.h"

#include <cstdint>
#include <optional>
#include <string_view>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/message_lite.h"
#include "google/protobuf/stubs/logging.h"
#include "lanesim/v1/battle_service.pb.h"
#include "service/server/calls/wire.h"
#include "sim/batch/extent.h"
#include "sim/batch/limits.h"
#include "sim/fiber/pause.h"

namespace lanesim::server {
namespace {

constexpr batch::Limits kLiveLimits = {
    .max_decks = 256, .max_matchups = 64, .max_battles = 64};
constexpr int64_t kMaxLiveFields =
    kLiveLimits.max_decks + kLiveLimits.max_matchups + 8;

// In each of these messages, field 1 is the one to treat apart.
constexpr uint32_t kFirstFieldTag =
    Wire::MakeTag(1, Wire::WIRETYPE_LENGTH_DELIMITED);
static_assert(v1::BatchSimulateRequest::kDecksFieldNumber == 1 &&
              v1::StreamBatchRequest::kBatchFieldNumber == 1);

// Gives each value of field 1 to `on_first`, and merges the others into `rest`.
bool SetApart(std::string_view bytes, int64_t& fields_left,
              google::protobuf::MessageLite& rest, auto on_first) {
  for (fiber::PauseCounter pause(1024); !bytes.empty(); pause.Step()) {
    const std::string_view from = bytes;
    uint64_t tag = 0;
    uint64_t number = 0;
    std::string_view payload;
    if (--fields_left < 0 || !TakeVarint(bytes, tag) ||
        !TakeValue(tag, bytes, number, payload))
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

std::optional<Outline> OutlineOf(Method method, std::string_view bytes,
                                 int64_t max_fields) {
  // Protobuf would write a client's bad UTF-8 up in the server's log.
  const google::protobuf::LogSilencer silencer;
  Outline outline;
  const auto add_batch = [&](std::string_view batch) {
    return SetApart(batch, max_fields, *outline.rest.mutable_batch(),
                    [&](std::string_view /*deck*/) {
                      ++outline.decks;
                      return true;
                    });
  };
  const bool whole = method == Method::kStreamBatch
                         ? SetApart(bytes, max_fields, outline.rest, add_batch)
                         : add_batch(bytes);
  if (!whole) return std::nullopt;
  return outline;
}

bool IsLive(Method method, std::string_view bytes) {
  if (std::ssize(bytes) > kMaxLiveRequestBytes) return false;
  switch (method) {
    case Method::kSimulate:
    case Method::kGetCatalog:
    case Method::kStartRun:
    case Method::kListChoices:
    case Method::kApplyChoice:
      return true;
    case Method::kBatchSimulate: {
      const std::optional<Outline> outline =
          OutlineOf(method, bytes, kMaxLiveFields);
      return outline.has_value() &&
             batch::ExtentOf(outline->rest.batch(), outline->decks, {},
                             kLiveLimits)
                 .ok();
    }
    case Method::kValidateDecks: {
      int64_t fields_left = kMaxLiveFields;
      v1::ValidateDecksRequest rest;
      const google::protobuf::LogSilencer silencer;
      return SetApart(bytes, fields_left, rest,
                      [](std::string_view /*deck*/) { return true; });
    }
    case Method::kStreamBatch:
    case Method::kVerifyReplay:
    case Method::kSimulateRuns:
      break;
  }
  return false;
}

}  // namespace lanesim::server
