#include "sim/batch/steps.h"

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"

namespace lanesim::batch {
namespace {

absl::Status CheckLimit(const char* field, const char* what, int64_t count,
                        int64_t limit) {
  if (count <= limit) return absl::OkStatus();
  const std::string cause =
      absl::StrCat("the request has ", count, " ", what, " and the limit is ",
                   limit, "; split it into smaller requests");
  return text::WithFault(absl::ResourceExhaustedError(cause),
                         {.path = field,
                          .cause = cause,
                          .reason = v1::REASON_REQUEST_TOO_LARGE,
                          .value = absl::StrCat(count)});
}

absl::StatusOr<int64_t> CountMatchups(const v1::BatchSimulateRequest& request,
                                      int64_t decks) {
  if (!request.has_all_pairs()) return request.matchups_size();
  if (!request.matchups().empty()) {
    return text::FieldError(v1::REASON_CONFLICTING_FIELD, "all_pairs", "",
                            "cannot go with a list of matchups");
  }
  const v1::AllPairs& pairs = request.all_pairs();
  int64_t matchups = 0;
  int64_t battles = 0;
  if (__builtin_mul_overflow(decks * decks, AtLeastOne(pairs.rounds()),
                             &matchups) ||
      __builtin_mul_overflow(matchups, AtLeastOne(pairs.count()), &battles)) {
    return text::FieldError(v1::REASON_REQUEST_TOO_LARGE, "all_pairs", "",
                            "these are more battles than can be counted",
                            absl::StatusCode::kResourceExhausted);
  }
  return matchups;
}

// `matchup` must be at most the number of matchups.
int64_t StepsBefore(const v1::BatchSimulateRequest& request, int64_t matchup) {
  if (request.has_all_pairs())
    return matchup * AtLeastOne(request.all_pairs().count());
  int64_t steps = 0;
  fiber::PauseCounter pause(4096);
  for (int i = 0; i < matchup; ++i, pause.Step())
    steps += AtLeastOne(request.matchups(i).count());
  return steps;
}

absl::StatusOr<int64_t> StepAt(const v1::BatchSimulateRequest& request,
                               int64_t matchups, const char* field,
                               const v1::Position& position) {
  const auto matchup = static_cast<int64_t>(position.matchup());
  if (matchup < 0 || matchup > matchups - (position.battle() > 0 ? 1 : 0)) {
    return text::FieldError(
        v1::REASON_INDEX_OUT_OF_RANGE, absl::StrCat(field, ".matchup"),
        position.matchup(),
        absl::StrCat("there is no matchup ", position.matchup(),
                     "; the batch has ", matchups, ", numbered from 0"));
  }
  const int64_t first = StepsBefore(request, matchup);
  if (position.battle() == 0) return first;
  const int64_t count = StepsBefore(request, matchup + 1) - first;
  if (position.battle() < count) return first + position.battle();
  return text::FieldError(
      v1::REASON_INDEX_OUT_OF_RANGE, absl::StrCat(field, ".battle"),
      position.battle(),
      absl::StrCat("there is no battle ", position.battle(),
                   "; the matchup has ", count, ", numbered from 0"));
}

}  // namespace

BatchRange BatchRange::Of(const v1::StreamBatchRequest& request) {
  BatchRange range = {.start = request.start()};
  if (request.has_end()) range.end = request.end();
  return range;
}

absl::StatusOr<Steps> StepsInRange(const v1::BatchSimulateRequest& request,
                                   int64_t deck_count, const BatchRange& range,
                                   const Limits& limits) {
  RETURN_IF_ERROR(CheckLimit("decks", "decks", deck_count, limits.max_decks));
  RETURN_IF_ERROR(CheckLimit("matchups", "matchups", request.matchups_size(),
                             limits.max_matchups));
  ASSIGN_OR_RETURN(const int64_t matchups, CountMatchups(request, deck_count));

  ASSIGN_OR_RETURN(const int64_t begin,
                   StepAt(request, matchups, "start", range.start));
  ASSIGN_OR_RETURN(const int64_t end,
                   range.end.has_value()
                       ? StepAt(request, matchups, "end", *range.end)
                       : StepsBefore(request, matchups));
  if (end < begin) {
    return text::FieldError(v1::REASON_CONFLICTING_FIELD, "end", "",
                            "comes before start");
  }
  RETURN_IF_ERROR(CheckLimit(request.has_all_pairs() ? "all_pairs" : "matchups",
                             "battles", end - begin, limits.max_battles));
  return Steps{begin, end};
}

}  // namespace lanesim::batch
