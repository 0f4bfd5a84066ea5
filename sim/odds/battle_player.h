// Plays battles of one pairing for one slice of a job, which is about a
// millisecond.

#ifndef LANESIM_SIM_ODDS_BATTLE_PLAYER_H_
#define LANESIM_SIM_ODDS_BATTLE_PLAYER_H_

#include <array>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <utility>

#include "sim/base/fiber/thread_cached.h"
#include "sim/batch/sink.h"
#include "sim/batch/step_scheduler.h"
#include "sim/engine/battle.h"
#include "sim/engine/draws.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"
#include "sim/engine/lineup.h"
#include "sim/engine/result.h"
#include "sim/engine/setting.h"

namespace lanesim::odds {

// Holds two decks that have been set up under the same rules.
struct Pairing {
  // `content` must outlive the pairing.
  Pairing(const engine::Content& content, const engine::Rules& rules,
          const engine::Deck& a, const engine::Deck& b);

  engine::Setting setting;
  // The index is the side.
  std::array<engine::Lineup, 2> lineups;
};

// Holds what the odds need to know of one battle.
struct PlayedBattle {
  engine::BattleResult result;
  // The HP that each side's placements have left.
  std::array<std::array<int32_t, engine::kMaxPlacements>, 2> unit_hp = {};
};

// Returns the seed of a sample's battle with this number. The seeds 2k and
// 2k + 1 share their random streams, so a sample takes only one of each such
// pair, with the two sides leading in turn. Its battles are then independent.
constexpr uint64_t SampleSeed(uint64_t first_seed, int64_t number) {
  const auto offset = static_cast<uint64_t>(number);
  return (first_seed & ~uint64_t{1}) + 2 * offset + offset % 2;
}

// Not thread-safe.
class BattlePlayer {
 public:
  // `pairing` must outlive the player.
  BattlePlayer(const Pairing& pairing, std::stop_token stop)
      : pairing_(pairing), stop_(std::move(stop)) {}

  // Plays a battle to its end, even if that overruns the slice. Returns nothing
  // if a stop has been requested. It may pause.
  std::optional<PlayedBattle> Play(uint64_t seed,
                                   engine::DrawLog* draws = nullptr);

  // Returns whether the slice has time for another battle.
  bool has_time() const { return has_time_ && !stop_.stop_requested(); }
  // Returns the totals of the battles that have been played.
  const batch::Answered& played() const { return played_; }
  // Returns what they cost, in the work units of engine::Battle::Run.
  int64_t work_done() const { return work_given_ - work_; }

 private:
  const Pairing& pairing_;
  const std::stop_token stop_;
  const fiber::ThreadCached<engine::Battle> battle_;
  // The work that is left, and the total of which it is the rest.
  int64_t work_ = batch::StepScheduler::kWorkPerSlice;
  int64_t work_given_ = work_;
  bool has_time_ = true;
  batch::Answered played_;
};

}  // namespace lanesim::odds

#endif  // LANESIM_SIM_ODDS_BATTLE_PLAYER_H_
