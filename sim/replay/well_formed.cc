#include "sim/replay/well_formed.h"

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/replay/difference.h"
#include "sim/replay/format.h"

namespace lanesim::replay {
namespace {

using ::google::protobuf::Message;

// Null if there is none.
const char* FirstMissingPart(const v1::Replay& replay) {
  if (replay.format_version() == 0) return "format_version";
  if (replay.rules_version() == 0) return "rules_version";
  if (replay.catalog_version().empty()) return "catalog_version";
  if (!replay.has_inputs()) return "inputs";
  if (!replay.has_initial_state()) return "initial_state";
  if (replay.events().empty()) return "events";
  if (!replay.has_final_state()) return "final_state";
  return nullptr;
}

bool HasUnknownField(const Message& part, fiber::PauseCounter& pause) {
  pause.Step();
  const auto& reflection = *part.GetReflection();
  if (!reflection.GetUnknownFields(part).empty()) return true;
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  reflection.ListFields(part, &fields);
  for (const auto* field : fields) {
    if (field->message_type() == nullptr) continue;
    const bool list = field->is_repeated();
    for (int i = 0; i < (list ? reflection.FieldSize(part, field) : 1); ++i) {
      if (HasUnknownField(list ? reflection.GetRepeatedMessage(part, field, i)
                               : reflection.GetMessage(part, field),
                          pause))
        return true;
    }
  }
  return false;
}

// The path of the first unknown field from `part` down, and its number.
template <typename Part>
std::optional<std::string> FindUnknownField(const Part& part) {
  if (fiber::PauseCounter pause(256); !HasUnknownField(part, pause))
    return std::nullopt;
  Part known = part;
  known.DiscardUnknownFields();
  const FieldDifference unknown =
      FirstDifference(part, known).value_or(FieldDifference());
  return absl::StrCat(unknown.path, ": ", unknown.left);
}

absl::Status CheckAllFieldsKnown(const v1::Replay& replay,
                                 const std::stop_token& stop) {
  const auto lacks = [&](const auto&... place) {
    return absl::InvalidArgumentError(
        absl::StrCat("replay", place..., ", which format ",
                     replay.format_version(), " lacks"));
  };
  if (const auto& own = v1::Replay::GetReflection()->GetUnknownFields(replay);
      !own.empty()) {
    return lacks(": unknown field number ", own.field(0).number());
  }
  if (const auto found = FindUnknownField(replay.inputs()))
    return lacks(".inputs", *found);
  if (const auto found = FindUnknownField(replay.initial_state()))
    return lacks(".initial_state", *found);
  for (int i = 0; i < replay.events_size(); ++i) {
    if (stop.stop_requested()) return absl::CancelledError("stopped");
    fiber::MayPause();
    if (const auto found = FindUnknownField(replay.events(i)))
      return lacks(".events[", i, "]", *found);
  }
  if (const auto found = FindUnknownField(replay.final_state()))
    return lacks(".final_state", *found);
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckFormatVersion(uint32_t format_version) {
  if (format_version <= kFormatVersion) return absl::OkStatus();
  return absl::UnimplementedError(absl::StrCat(
      "replay format ", format_version,
      " needs a newer lanesim; this one reads up to format ", kFormatVersion));
}

absl::Status CheckWellFormed(const v1::Replay& replay,
                             const std::stop_token& stop) {
  RETURN_IF_ERROR(CheckFormatVersion(replay.format_version()));
  if (replay.events_size() > kMaxEvents || replay.ByteSizeLong() > kMaxBytes) {
    return absl::OutOfRangeError(absl::StrCat(
        "a replay may take ", kMaxEvents, " events and ", kMaxBytes,
        " bytes, not ", replay.events_size(), " and ", replay.ByteSizeLong()));
  }
  if (const char* part = FirstMissingPart(replay)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the replay has no ", part, "; it is cut short, or is not a replay"));
  }
  return CheckAllFieldsKnown(replay, stop);
}

}  // namespace lanesim::replay
