#include "sim/meta/what_if/trial_player.h"

#include <cstdint>

#include "absl/status/statusor.h"
#include "sim/meta/matchup_list.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/what_if/game_difference.h"

namespace lanesim::meta {
namespace {

// The results of later lists are not kept, which bounds the memory. A budget of
// 100 million seldom has so many.
constexpr int kMaxKeptLists = 256;

}  // namespace

TrialPlayer::TrialPlayer(const Schedule& schedule)
    : schedule_(schedule), first_results_(kMaxKeptLists) {}

absl::StatusOr<BattleCounts> TrialPlayer::Play(BatchRunner runner) {
  if (!first_runner_) return PlayFirst(first_runner_.emplace(runner));
  runner.on_known = [this, told = runner.on_known](int64_t battles) {
    known_battles_ += battles;
    if (told) told(battles);
  };
  const GameDifference difference(*first_runner_, runner);
  const auto play = [&](int number, const MatchupList& list) {
    return number < kMaxKeptLists
               ? difference.PlayAgain(list, list, first_results_[number])
               : runner.PlayBattles(list);
  };
  return PlaySchedule(schedule_, runner, {}, play, first_results_);
}

absl::StatusOr<BattleCounts> TrialPlayer::PlayFirst(const BatchRunner& runner) {
  const auto play = [&](int number, const MatchupList& list) {
    auto results = runner.PlayBattles(list);
    if (results.ok() && number < kMaxKeptLists)
      first_results_[number] = *results;
    return results;
  };
  return PlaySchedule(schedule_, runner, {}, play);
}

}  // namespace lanesim::meta
