#include "sim/replay/verify.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "lanesim/v1/verify.pb.h"
#include "sim/base/fiber/containers.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/inputs.h"
#include "sim/replay/difference.h"
#include "sim/replay/excerpt.h"
#include "sim/replay/playback.h"
#include "sim/replay/read.h"
#include "sim/replay/replay_recorder.h"
#include "sim/replay/rounded_seed.h"

namespace lanesim::replay {
namespace {

static_assert(engine::kRulesVersion == 1,
              "replays under older rules need their engine, or a verdict");

// ReplayRecorder bounds a battle, but not the checking and set-up of a catalog,
// which cost as much as its conditions times its units' tags.
constexpr int64_t kMaxExcerptBytes = 256 << 10;
constexpr int kMaxTagsOfUnit = 64;

absl::Status CheckExcerptSize(const v1::Catalog& excerpt) {
  if (excerpt.ByteSizeLong() <= kMaxExcerptBytes &&
      std::ranges::all_of(excerpt.units(), [](const v1::Unit& unit) {
        return unit.tags_size() <= kMaxTagsOfUnit;
      })) {
    return absl::OkStatus();
  }
  const std::string cause = absl::StrCat(
      "the replay's catalog entries are too large to verify: they may take ",
      kMaxExcerptBytes, " bytes, with ", kMaxTagsOfUnit, " tags to a unit");
  return text::WithFault(absl::OutOfRangeError(cause),
                         {.path = "replay.inputs.catalog",
                          .cause = cause,
                          .reason = v1::REASON_REPLAY_TOO_LARGE});
}

// Returns "" if the events lead from the initial state to the final one.
std::string FindPlaybackFault(const v1::Replay& replay,
                              const std::stop_token& stop) {
  Playback playback(replay.initial_state());
  if (!playback.status().ok())
    return absl::StrCat("initial_state: ", playback.status().message());
  for (int i = 0; i < replay.events_size() && !stop.stop_requested(); ++i) {
    fiber::MayPause();
    if (const absl::Status fault = playback.Apply(replay.events(i));
        !fault.ok()) {
      return absl::StrCat("events[", i, "]: ", fault.message());
    }
  }
  if (!playback.ended()) return "events: the last is not the end";
  const std::optional<FieldDifference> difference =
      FirstDifference(replay.final_state(), playback.state());
  if (!difference.has_value()) return "";
  return absl::StrCat("final_state", difference->path, " is ", difference->left,
                      ", but the events give ", difference->right);
}

absl::StatusOr<v1::Replay> PlayAgain(const v1::Replay& replay,
                                     const std::stop_token& stop) {
  const v1::ReplayInputs& inputs = replay.inputs();
  auto catalog = catalog::Catalog::Create(inputs.catalog());
  if (!catalog.ok()) {
    // The message lists every fault, and the first is enough.
    const std::optional<text::FieldFault> first =
        text::FaultOf(catalog.status());
    return absl::InvalidArgumentError(
        "catalog: " + (first.has_value()
                           ? first->ToString()
                           : std::string(catalog.status().message())));
  }
  // One extra event is enough to show a mismatch. So a short replay takes
  // little memory, however long the battle that its inputs give.
  const int kept_events = replay.events_size() + 1;
  return ReplayRecorder(*std::move(catalog))
      .Record(inputs.deck_a(), inputs.deck_b(), inputs.rules(), inputs.seed(),
              stop, kept_events);
}

v1::Mismatch MismatchIn(const std::string& part,
                        const FieldDifference& difference) {
  v1::Mismatch mismatch;
  mismatch.set_field(part + difference.path);
  mismatch.set_recorded(difference.left);
  mismatch.set_simulated(difference.right);
  return mismatch;
}

std::optional<FieldDifference> CompareEvents(const v1::Replay& recorded,
                                             const v1::Replay& simulated,
                                             int i) {
  if (i == recorded.events_size())
    return FieldDifference{"", "absent", "present"};
  if (i == simulated.events_size())
    return FieldDifference{"", "present", "absent"};
  return FirstDifference(recorded.events(i), simulated.events(i));
}

std::optional<v1::Mismatch> FindMismatch(const v1::Replay& recorded,
                                         const v1::Replay& simulated,
                                         const std::stop_token& stop) {
  if (const auto difference =
          FirstDifference(recorded.initial_state(), simulated.initial_state()))
    return MismatchIn("initial_state", *difference);
  const int count = std::max(recorded.events_size(), simulated.events_size());
  for (int i = 0; i < count && !stop.stop_requested(); ++i) {
    fiber::MayPause();
    if (const auto difference = CompareEvents(recorded, simulated, i)) {
      v1::Mismatch mismatch =
          MismatchIn(absl::StrCat("events[", i, "]"), *difference);
      mismatch.set_event(i);
      return mismatch;
    }
  }
  if (const auto difference =
          FirstDifference(recorded.final_state(), simulated.final_state()))
    return MismatchIn("final_state", *difference);
  return std::nullopt;
}

// Returns the best reason to call the replay false, or "" if there is none. A
// mismatch comes first because playback may notice an edit only some events
// later.
std::string WhyFalse(const v1::VerifyReplayResponse& found) {
  if (found.has_mismatch()) {
    const v1::Mismatch& mismatch = found.mismatch();
    return absl::StrCat(mismatch.field(), " is ", mismatch.recorded(),
                        ", but its inputs give ", mismatch.simulated());
  }
  if (found.catalog().same_version() && !found.catalog().entries_match()) {
    return absl::StrCat("it claims catalog ", found.catalog().held_version(),
                        ", but its entries are not that catalog's");
  }
  return found.playback_fault();
}

v1::VerifyReplayResponse Judged(v1::Verdict verdict, std::string message,
                                v1::VerifyReplayResponse found = {}) {
  found.set_verdict(verdict);
  found.set_message(std::move(message));
  return found;
}

v1::VerifyReplayResponse JudgedFalse(const std::string& why, uint64_t seed,
                                     v1::VerifyReplayResponse found) {
  std::string message = "the replay is false: " + why;
  if (LooksRounded(seed)) {
    found.set_seed_looks_rounded(true);
    absl::StrAppend(&message, "; its seed ", seed,
                    " looks rounded, as by JavaScript's Number or a JSON tool, "
                    "so keep 64-bit fields as strings (longs: String in Node)");
  }
  return Judged(v1::VERDICT_FALSE, std::move(message), std::move(found));
}

}  // namespace

absl::StatusOr<v1::VerifyReplayResponse> Verify(const v1::Replay& replay,
                                                const catalog::Catalog& held,
                                                const std::stop_token& stop) {
  absl::Status form = CheckWellFormed(replay, stop);
  if (absl::IsUnimplemented(form))
    return Judged(v1::VERDICT_NEWER_FORMAT, std::string(form.message()));
  if (replay.rules_version() > engine::kRulesVersion) {
    return Judged(
        v1::VERDICT_NEWER_RULES,
        absl::StrCat("rules version ", replay.rules_version(),
                     " needs a newer lanesim; this one plays version ",
                     engine::kRulesVersion));
  }
  form.Update(CheckExcerptSize(replay.inputs().catalog()));
  RETURN_IF_ERROR(form);

  v1::VerifyReplayResponse found;
  found.set_playback_fault(FindPlaybackFault(replay, stop));
  std::string why_false;
  if (absl::StatusOr<v1::Replay> again = PlayAgain(replay, stop); again.ok()) {
    if (std::optional<v1::Mismatch> mismatch =
            FindMismatch(replay, *again, stop))
      *found.mutable_mismatch() = *std::move(mismatch);
    *found.mutable_catalog() = CompareCatalogs(replay, held);
    why_false = WhyFalse(found);
    fiber::EraseAll(*again->mutable_events());
  } else {
    why_false =
        absl::StrCat("its inputs give no replay: ", again.status().message());
  }

  // The checks above give up at a stop, so their findings are then unreliable.
  if (stop.stop_requested()) return absl::CancelledError("stopped");
  if (!why_false.empty())
    return JudgedFalse(why_false, replay.inputs().seed(), std::move(found));
  return Judged(v1::VERDICT_VALID,
                found.catalog().entries_match()
                    ? "the replay is valid"
                    : "the replay is valid under its own catalog entries, "
                      "which are not the held catalog's",
                found);
}

}  // namespace lanesim::replay
