#include "service/client/result_merger.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "google/protobuf/arena.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/result.pb.h"
#include "service/client/stream_reader.h"
#include "sim/base/compat/protobuf.h"
#include "sim/batch/response_reader.h"
#include "sim/batch/sink.h"
#include "sim/batch/steps.h"
#include "sim/engine/limits.h"

namespace lanesim::client {
namespace {

bool HasDetail(const v1::BattleResult& battle, v1::Detail detail) {
  const bool units = detail >= v1::DETAIL_UNITS;
  return battle.has_replay() == (detail == v1::DETAIL_REPLAY) &&
         battle.side_a().units().empty() != units &&
         battle.side_b().units().empty() != units;
}

// Whether the battles have the level of `detail`, and add up to the totals.
bool HasItsBattles(const v1::MatchupResult& result, v1::Detail detail) {
  if (detail == v1::DETAIL_TOTALS) return result.battles().empty();
  batch::Totals sum;
  for (const v1::BattleResult& battle : result.battles()) {
    if (!HasDetail(battle, detail)) return false;
    sum.wins_a += battle.outcome() == v1::OUTCOME_A_WINS ? 1 : 0;
    sum.wins_b += battle.outcome() == v1::OUTCOME_B_WINS ? 1 : 0;
    sum.draws += battle.outcome() == v1::OUTCOME_DRAW ? 1 : 0;
    sum.duration_ms += battle.duration_ms();
  }
  return sum.battles() == result.battles_size() &&
         sum == batch::Totals{result.wins_a(), result.wins_b(), result.draws(),
                              result.total_duration_ms()};
}

bool AttachReplay(const std::string& replay,
                  v1::BatchSimulateResponse& response) {
  if (response.results().empty() || response.results(0).battles().empty())
    return false;
  v1::BattleResult& battle = *response.mutable_results(0)->mutable_battles(0);
  return !battle.has_replay() &&
         battle.mutable_replay()->ParseFromString(replay);
}

// A server counts matchups from the start of its sub-batch, so an error that
// names one is right only once its field has been renumbered.
bool CannotBeRenumbered(const v1::MatchupResult& result) {
  return result.error().field().empty() &&
         result.error().message().starts_with("matchups[");
}

}  // namespace

absl::Status ResultMerger::Deliver(const ResultChunk& chunk) {
  google::protobuf::Arena arena;
  auto& message = *compat::NewOnArena<v1::StreamBatchResponse>(&arena);
  auto& response = *compat::NewOnArena<v1::BatchSimulateResponse>(&arena);
  const bool parsed = message.ParseFromString(chunk.message);
  response.mutable_results()->Swap(message.mutable_results());
  if (!parsed ||
      !(chunk.replay.empty() || AttachReplay(chunk.replay, response))) {
    return ProtocolError("it is malformed");
  }
  if (std::ranges::any_of(response.results(), CannotBeRenumbered)) {
    return ProtocolError(
        "a matchup's error has no `field`; update the server to this release");
  }
  if (!MatchesSteps(response, chunk.steps))
    return ProtocolError("its results do not match the request");
  sub_batch_ = &chunk.sub_batch;
  return batch::ReadResponse(response, *this);
}

bool ResultMerger::MatchesSteps(const v1::BatchSimulateResponse& response,
                                const batch::Steps& steps) const {
  int64_t step = steps.begin;
  int64_t index = index_;
  // The battles of matchup `index` so far. There are fewer than its steps only
  // if the matchup is invalid.
  int64_t played = played_.battles();
  for (const v1::MatchupResult& result : response.results()) {
    if (step == steps.end) return false;
    const int64_t matchup_end = step_map_.FirstStep(index + 1);
    const int64_t end = std::min(matchup_end, steps.end);
    const bool fits =
        result.has_error()
            ? played == 0 && end == matchup_end && result.error().code() != 0
            : played == step - step_map_.FirstStep(index) &&
                  IsValidResult(result, index, end - step);
    if (!fits) return false;
    step = end;
    played = 0;
    ++index;
  }
  // Steps may lack a result only if they end inside an invalid matchup, whose
  // error comes with its last step.
  return step == steps.end ||
         (played == 0 && steps.end < step_map_.FirstStep(index + 1));
}

bool ResultMerger::IsValidResult(const v1::MatchupResult& result, int64_t index,
                                 int64_t battles) const {
  const v1::BatchSimulateRequest& request = step_map_.request();
  const v1::Matchup matchup = step_map_.MatchupNumbered(index);
  // This is far longer than any battle, and short enough that no sum overflows.
  constexpr int64_t kTooLongMs = 10 * int64_t{engine::kMaxTimeMs};
  return std::min(matchup.deck_a(), matchup.deck_b()) >= 0 &&
         std::max(matchup.deck_a(), matchup.deck_b()) < request.decks_size() &&
         int64_t{result.wins_a()} + result.wins_b() + result.draws() ==
             battles &&
         result.total_duration_ms() >= 0 &&
         result.total_duration_ms() < battles * kTooLongMs &&
         HasItsBattles(result, request.detail());
}

void ResultMerger::OnMatchup(const batch::Totals& totals) {
  played_ += totals;
  if (step_map_.FirstStep(index_) + played_.battles() <
      step_map_.FirstStep(index_ + 1)) {
    return;
  }
  sink_.OnMatchup(std::exchange(played_, {}));
  ++index_;
}

void ResultMerger::OnError(const absl::Status& error) {
  sink_.OnError(sub_batch_->Renumber(error));
  ++index_;
}

absl::Status ResultMerger::Flush() {
  if (played_.battles() > 0) sink_.OnUnfinished(played_);
  return sink_.Flush();
}

}  // namespace lanesim::client
