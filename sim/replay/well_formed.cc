#include "sim/replay/well_formed.h"

#include <cstdint>
#include <optional>
#include <stop_token>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/base/status_macros.h"
#include "sim/base/wire/unknown_fields.h"
#include "sim/replay/format.h"

namespace lanesim::replay {
namespace {

// Returns null if no part is missing.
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
  const std::optional<wire::UnknownField> unknown =
      wire::FindUnknownField(replay);
  // The search gives up at a stop, so it may have missed a field.
  if (stop.stop_requested()) return absl::CancelledError("stopped");
  if (!unknown.has_value()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("replay", unknown->path.empty() ? "" : ".", unknown->path,
                   ": ", unknown->description, ", which format ",
                   replay.format_version(), " lacks"));
}

}  // namespace lanesim::replay
