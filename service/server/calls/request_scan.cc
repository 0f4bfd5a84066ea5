#include "service/server/calls/request_scan.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "lanesim/v1/account_service.pb.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/battle_service.pb.h"
#include "lanesim/v1/odds.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "lanesim/v1/run_service.pb.h"
#include "lanesim/v1/verify.pb.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/text/field_error.h"
#include "sim/base/wire/wire_format.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"
#include "sim/replay/format.h"

namespace lanesim::server {
namespace {

using ::google::protobuf::Descriptor;
using ::google::protobuf::FieldDescriptor;
using wire::TakeValue;
using wire::TakeVarint;

constexpr int kFieldsBetweenPauses = 4096;

// The count that a field adds to.
enum CountKind : uint8_t {
  kDecks,
  kMatchups,
  kEvents,
  kParts,
  kRuleParts,
  kUncounted
};
constexpr std::array kCountKindNames = {"decks", "matchups", "events",
                                        "placements, artifacts and other parts",
                                        "rules and terrains of matchups"};

// The limits on one method's request, and the advice that their error gives.
struct CountLimits {
  std::array<int64_t, kUncounted> most = {};  // By CountKind.
  const char* advice = "";
};

// A field and, if it is a message, that message's fields, in the form that is
// quickest to walk. It is built from the descriptors, so it follows the .proto
// files.
struct FieldSchema {
  // This is null for a field that is not a message.
  const Descriptor* type = nullptr;
  CountKind kind = kUncounted;
  // This is 0 for a field number that is not in use.
  uint32_t tag = 0;
  // A packed list of numbers may also arrive unpacked.
  bool packed = false;
  // The message's fields, indexed by their numbers.
  std::vector<FieldSchema> fields;
};

CountKind CountKindOf(const FieldDescriptor& field) {
  const Descriptor* const type = field.message_type();
  if (!field.is_repeated()) return type != nullptr ? kParts : kUncounted;
  if (type == v1::Deck::descriptor()) return kDecks;
  if (type == v1::Matchup::descriptor()) return kMatchups;
  return type == v1::Event::descriptor() ? kEvents : kParts;
}

// Makes the parts of a matchup count apart from those of decks.
void CountAsRuleParts(FieldSchema& message) {
  for (FieldSchema& field : message.fields) {
    if (field.kind == kParts) field.kind = kRuleParts;
    CountAsRuleParts(field);
  }
}

// No message of a request contains its own type, which bounds the recursion
// here and in Walk.
FieldSchema SchemaOf(const Descriptor* type) {
  FieldSchema schema = {.type = type};
  for (int i = 0; type != nullptr && i < type->field_count(); ++i) {
    const FieldDescriptor& field = *type->field(i);
    const size_t number = field.number();
    schema.fields.resize(std::max(schema.fields.size(), number + 1));
    schema.fields[number] = SchemaOf(field.message_type());
    schema.fields[number].kind = CountKindOf(field);
    schema.fields[number].tag = wire::TagOf(field);
    schema.fields[number].packed = field.is_packed();
  }
  if (type == v1::Matchup::descriptor()) CountAsRuleParts(schema);
  return schema;
}

template <typename Message>
const FieldSchema& SchemaOf() {
  static const FieldSchema* const kSchema =
      new FieldSchema(SchemaOf(Message::descriptor()));
  return *kSchema;
}

// As in protobuf, a known field number with the wrong wire type is unknown.
bool IsKnown(const FieldSchema& message, uint64_t tag) {
  const uint64_t number = wire::FieldNumberOf(tag);
  if (number >= message.fields.size()) return false;
  const FieldSchema& field = message.fields[number];
  return tag == field.tag ||
         (field.packed && wire::WireTypeOf(tag) == wire::WireType::kVarint);
}

[[gnu::cold]] absl::Status MalformedError(const FieldSchema& message) {
  return text::WithReason(
      v1::REASON_MALFORMED_REQUEST,
      absl::InvalidArgumentError(absl::StrCat("the request holds a malformed ",
                                              message.type->full_name())));
}

[[gnu::cold]] absl::Status UnknownFieldError(const FieldSchema& message,
                                             uint64_t number) {
  const std::string cause = absl::StrCat(
      "unknown field ", number, " in a ", message.type->full_name(),
      "; is the client newer than this server?");
  return text::WithFault(absl::InvalidArgumentError(cause),
                         {.cause = cause,
                          .reason = v1::REASON_UNKNOWN_FIELD,
                          .value = absl::StrCat(number)});
}

// Counts the fields with that tag among `bytes`, which must be well-formed.
int64_t CountTag(std::string_view bytes, uint64_t wanted) {
  int64_t count = 0;
  uint64_t tag = 0;
  uint64_t value = 0;
  std::string_view payload;
  for (fiber::PauseCounter pause(kFieldsBetweenPauses);
       !bytes.empty() && TakeVarint(bytes, tag) &&
       TakeValue(tag, bytes, value, payload);
       pause.Step()) {
    if (tag == wanted) ++count;
  }
  return count;
}

const FieldDescriptor& FieldOf(const FieldSchema& message, uint64_t tag) {
  return *message.type->FindFieldByNumber(
      static_cast<int>(wire::FieldNumberOf(tag)));
}

class RequestScanner {
 public:
  RequestScanner(const CountLimits& count_limits, const std::stop_token& stop)
      : limits_(count_limits), stop_(stop) {}

  // Returns false at the first error, which status() then returns.
  bool Walk(const FieldSchema& message, std::string_view bytes) {
    const char* const start = bytes.data();
    while (!bytes.empty()) {
      pause_.Step();
      uint64_t tag = 0;
      if (!TakeVarint(bytes, tag)) return Fail(MalformedError(message));
      const uint64_t number = wire::FieldNumberOf(tag);
      if (number == 0) return Fail(MalformedError(message));
      if (!IsKnown(message, tag))
        return Fail(UnknownFieldError(message, number));
      const FieldSchema& field = message.fields[number];
      uint64_t value = 0;
      std::string_view payload;
      if (!TakeValue(tag, bytes, value, payload))
        return Fail(MalformedError(message));
      if (field.kind == kUncounted) continue;
      // Each byte of a packed list may be an entry.
      counts_[field.kind] +=
          field.packed && !payload.empty() ? std::ssize(payload) : 1;
      if (counts_[field.kind] > limits_.most[field.kind])
        return TooMany(FieldOf(message, tag), field.kind);
      if (field.type == nullptr) continue;
      if (stop_.stop_requested()) return Fail(absl::CancelledError("stopped"));
      if (!Walk(field, payload))
        return Within(FieldOf(message, tag), {start, bytes.begin()});
    }
    return true;
  }

  absl::Status status() const {
    if (path_.empty()) return status_;
    text::FieldFault fault =
        text::FaultOf(status_).value_or(text::FieldFault());
    fault.path = path_;
    // A limit is on the whole request, so its message names no place.
    return text::WithFault(absl::IsResourceExhausted(status_)
                               ? status_
                               : absl::Status(status_.code(), fault.ToString()),
                           fault);
  }

  RequestCounts counts() const {
    return {counts_[kDecks], counts_[kMatchups], counts_[kEvents],
            counts_[kParts], counts_[kRuleParts]};
  }

 private:
  [[gnu::cold]] bool Fail(absl::Status error) {
    status_ = std::move(error);
    return false;
  }

  [[gnu::cold]] bool TooMany(const FieldDescriptor& field, CountKind kind) {
    path_ = field.name();
    return Fail(text::WithReason(
        v1::REASON_REQUEST_TOO_LARGE,
        absl::ResourceExhaustedError(
            absl::StrCat("the request has more than ", limits_.most[kind], " ",
                         kCountKindNames[kind], ", the limit of one call; ",
                         limits_.advice))));
  }

  // Puts `field` before the error's path, and returns false. `so_far` is its
  // message up to the end of the faulty field. The index is found only now, so
  // that a good request does not pay for it.
  [[gnu::cold]] bool Within(const FieldDescriptor& field,
                            std::string_view so_far) {
    // A stream's errors have the same paths as those of the batch in it.
    if (absl::IsCancelled(status_) ||
        field.message_type() == v1::BatchSimulateRequest::descriptor())
      return false;
    std::string outer(field.name());
    if (field.is_repeated())
      absl::StrAppend(&outer, "[", CountTag(so_far, wire::TagOf(field)) - 1,
                      "]");
    path_ = absl::StrCat(outer, path_.empty() ? "" : ".", path_);
    return false;
  }

  const CountLimits limits_;
  const std::stop_token& stop_;
  std::array<int64_t, kUncounted> counts_ = {};
  absl::Status status_;
  std::string path_;
  fiber::PauseCounter pause_{kFieldsBetweenPauses};
};

// Reads the versions from among an encoded replay's own fields, known or not.
// As in protobuf, the last value counts. Returns false if they are malformed.
bool FindVersions(std::string_view replay, ReplayVersions& versions,
                  fiber::PauseCounter& pause) {
  constexpr uint32_t kFormatTag =
      wire::VarintTag(v1::Replay::kFormatVersionFieldNumber);
  constexpr uint32_t kRulesTag =
      wire::VarintTag(v1::Replay::kRulesVersionFieldNumber);
  while (!replay.empty()) {
    pause.Step();
    uint64_t tag = 0;
    uint64_t value = 0;
    std::string_view payload;
    if (!TakeVarint(replay, tag) || !TakeValue(tag, replay, value, payload))
      return false;
    if (tag == kFormatTag) versions.format = static_cast<uint32_t>(value);
    if (tag == kRulesTag) versions.rules = static_cast<uint32_t>(value);
  }
  return true;
}

}  // namespace

int64_t MaxParts(const batch::Limits& limits) {
  // Each placement may hold a custom unit.
  constexpr int64_t kPerDeck = int64_t{2} * engine::kMaxPlacements +
                               engine::kMaxArtifacts + engine::kMaxOrders +
                               engine::kMaxPerks;
  constexpr int64_t kSpare = 100'000;
  // The cap prevents overflow. No protobuf message can hold more decks.
  constexpr int64_t kMostDecks = std::numeric_limits<int32_t>::max();
  return std::min(limits.max_decks, kMostDecks) * kPerDeck + kSpare;
}

int64_t MaxRuleParts(const batch::Limits& limits) {
  constexpr int64_t kPerMatchup = 1 + engine::kMaxTerrains;
  constexpr int64_t kSpare = 100'000;
  constexpr int64_t kMostMatchups = std::numeric_limits<int32_t>::max();
  return std::min(limits.max_matchups, kMostMatchups) * kPerMatchup + kSpare;
}

absl::StatusOr<RequestCounts> ScanRequest(Method method, std::string_view bytes,
                                          const batch::Limits& limits,
                                          const std::stop_token& stop) {
  const auto scan_as =
      [&](const FieldSchema& request,
          const CountLimits& count_limits) -> absl::StatusOr<RequestCounts> {
    RequestScanner scanner(count_limits, stop);
    if (!scanner.Walk(request, bytes)) return scanner.status();
    return scanner.counts();
  };
  const CountLimits batch_limits = {{limits.max_decks, limits.max_matchups, 0,
                                     MaxParts(limits), MaxRuleParts(limits)},
                                    "split it into several calls"};
  const CountLimits pairing_limits = {{0, 0, 0, kMaxSimulateParts},
                                      "no two legal decks have so many"};
  const CountLimits run_limits = {{kMaxSimulateParts, 0, 0, kMaxSimulateParts},
                                  "no run and its ghosts have so many"};
  const CountLimits account_limits = {{0, 0, 0, kMaxSimulateParts},
                                      "no account and action have so many"};
  switch (method) {
    case Method::kBatchSimulate:
      return scan_as(SchemaOf<v1::BatchSimulateRequest>(), batch_limits);
    case Method::kStreamBatch:
      return scan_as(SchemaOf<v1::StreamBatchRequest>(), batch_limits);
    case Method::kValidateDecks:
      return scan_as(SchemaOf<v1::ValidateDecksRequest>(), batch_limits);
    case Method::kSimulate:
      return scan_as(SchemaOf<v1::SimulateRequest>(), pairing_limits);
    case Method::kOdds:
      return scan_as(SchemaOf<v1::OddsRequest>(), pairing_limits);
    case Method::kVerifyReplay:
      return scan_as(SchemaOf<v1::VerifyReplayRequest>(),
                     {{0, 0, replay::kMaxEvents, kMaxReplayParts},
                      "no recorded replay has so many"});
    case Method::kStartRun:
      return scan_as(SchemaOf<v1::StartRunRequest>(), run_limits);
    case Method::kListChoices:
      return scan_as(SchemaOf<v1::ListChoicesRequest>(), run_limits);
    case Method::kApplyChoice:
      return scan_as(SchemaOf<v1::ApplyChoiceRequest>(), run_limits);
    case Method::kSimulateRuns:
      return scan_as(SchemaOf<v1::SimulateRunsRequest>(), batch_limits);
    case Method::kCreateAccount:
      return scan_as(SchemaOf<v1::CreateAccountRequest>(), account_limits);
    case Method::kViewAccount:
      return scan_as(SchemaOf<v1::ViewAccountRequest>(), account_limits);
    case Method::kApplyAction:
      return scan_as(SchemaOf<v1::ApplyActionRequest>(), account_limits);
    case Method::kGetCatalog:
      break;
  }
  return scan_as(SchemaOf<v1::GetCatalogRequest>(), {});
}

bool ReplayVersions::newer() const {
  return format > replay::kFormatVersion || rules > engine::kRulesVersion;
}

absl::StatusOr<ReplayVersions> FindReplayVersions(std::string_view bytes) {
  const FieldSchema& request = SchemaOf<v1::VerifyReplayRequest>();
  const FieldSchema& replay_field =
      request.fields[v1::VerifyReplayRequest::kReplayFieldNumber];
  ReplayVersions versions;
  fiber::PauseCounter pause(kFieldsBetweenPauses);
  for (std::string_view rest = bytes; !rest.empty(); pause.Step()) {
    uint64_t tag = 0;
    uint64_t size = 0;
    std::string_view payload;
    if (!TakeVarint(rest, tag) || wire::FieldNumberOf(tag) == 0 ||
        !TakeValue(tag, rest, size, payload)) {
      return MalformedError(request);
    }
    if (tag != replay_field.tag)
      return UnknownFieldError(request, wire::FieldNumberOf(tag));
    if (!FindVersions(payload, versions, pause))
      return MalformedError(replay_field);
  }
  return versions;
}

}  // namespace lanesim::server
