#include "service/server/calls/triage.h"

#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "service/server/calls/request_summary.h"
#include "sim/base/wire/wire_format.h"
#include "sim/batch/limits.h"
#include "sim/batch/steps.h"

namespace lanesim::server {
namespace {

// The first is about a millisecond's work, and the second about ten.
constexpr batch::Limits kLiveLimits = {
    .max_decks = 256, .max_matchups = 64, .max_battles = 64};
constexpr batch::Limits kMovedLimits = {
    .max_decks = 1024, .max_matchups = 1024, .max_battles = 1024};
constexpr int64_t kOtherFields = 100;

// That many full decks take less than this, so a larger batch is not looked at.
constexpr int64_t kMaxSmallBatchBytes = 2 << 20;
// What a batch has beside its decks is parsed here, so there must be little.
constexpr int64_t kMaxBytesBesideDecks = 64 << 10;
// Just to parse a larger request takes longer than a call may stay on the live
// pool. A run's step does not parse its ghosts, so it has kMaxStepBytes.
constexpr int64_t kMaxLiveBytes = 512 << 10;

struct Outline {
  int64_t fields = 0;
  int64_t bytes_beside_decks = 0;
};

// Reads the top level of a request whose field 1 holds its decks, but stops
// once it has more than `most_fields`.
Outline OutlineOf(std::string_view bytes, int64_t most_fields) {
  Outline outline;
  uint64_t tag = 0;
  uint64_t number = 0;
  std::string_view payload;
  while (outline.fields <= most_fields) {
    const int64_t before = std::ssize(bytes);
    if (!wire::TakeVarint(bytes, tag) ||
        !wire::TakeValue(tag, bytes, number, payload))
      break;
    ++outline.fields;
    if (tag != wire::DelimitedTag(1))
      outline.bytes_beside_decks += before - std::ssize(bytes);
  }
  return outline;
}

Triage TriageBatch(std::string_view bytes) {
  constexpr int64_t kMostFields =
      kMovedLimits.max_decks + kMovedLimits.max_matchups + kOtherFields;
  const Outline outline = OutlineOf(bytes, kMostFields);
  if (outline.fields > kMostFields ||
      outline.bytes_beside_decks > kMaxBytesBesideDecks)
    return {};
  const std::optional<BatchSummary> summary =
      SummarizeBatch(Method::kBatchSimulate, bytes, kMostFields);
  const auto is_within = [&](const batch::Limits& limits) {
    return summary.has_value() &&
           batch::StepsInRange(summary->rest.batch(), summary->decks, {},
                               limits)
               .ok();
  };
  if (!is_within(kMovedLimits)) return {};
  return {is_within(kLiveLimits) ? Tier::kLive : Tier::kMoved};
}

// A backend validates a ghost before a match, so a player waits for that too.
Triage TriageValidation(std::string_view bytes) {
  constexpr int64_t kMostFields = kMovedLimits.max_decks + 1;
  const int64_t fields = OutlineOf(bytes, kMostFields).fields;
  if (fields <= kLiveLimits.max_decks + 1)
    return {Tier::kLive, Urgency::kPlayer};
  return {fields <= kMostFields ? Tier::kMoved : Tier::kBulk};
}

}  // namespace

Triage TriageCall(
    Method method, int64_t request_size,
    absl::FunctionRef<absl::StatusOr<std::string_view>()> request) {
  if (method == Method::kStreamBatch || method == Method::kSimulateRuns)
    return {};
  if (method == Method::kOdds) return {Tier::kMoved};
  if (method == Method::kBatchSimulate || method == Method::kValidateDecks) {
    if (request_size > kMaxSmallBatchBytes) return {};
    const absl::StatusOr<std::string_view> bytes = request();
    if (!bytes.ok()) return {};
    return method == Method::kBatchSimulate ? TriageBatch(*bytes)
                                            : TriageValidation(*bytes);
  }
  // Each of the other methods plays at most one battle.
  if (request_size >
      (method == Method::kApplyChoice ? kMaxStepBytes : kMaxLiveBytes))
    return {Tier::kMoved};
  return {Tier::kLive, Urgency::kPlayer};
}

}  // namespace lanesim::server
