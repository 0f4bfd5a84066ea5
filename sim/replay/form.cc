#include "sim/replay/form.h"

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/replay/difference.h"
#include "sim/replay/format.h"

namespace lanesim::replay {
namespace {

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

// The path of the first unknown field from `part` down, and its number.
template <typename Message>
std::optional<std::string> FindUnknownField(const Message& part) {
  Message known = part;
  known.DiscardUnknownFields();
  if (known.ByteSizeLong() == part.ByteSizeLong()) return std::nullopt;
  const Difference unknown =
      FirstDifference(part, known).value_or(Difference());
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

absl::Status CheckForm(const v1::Replay& replay, const std::stop_token& stop) {
  if (absl::Status format = CheckFormatVersion(replay.format_version());
      !format.ok()) {
    return format;
  }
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
