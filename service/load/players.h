// The traffic of a game's backend: simulated players who step through runs.
//
// The players take turns, and each has at most one call outstanding. If all are
// waiting when a call is due, another player joins. A player whose call fails
// sends the same step at its next turn.

#ifndef LANESIM_SERVICE_LOAD_PLAYERS_H_
#define LANESIM_SERVICE_LOAD_PLAYERS_H_

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "service/load/ghost_lists.h"
#include "service/load/rehearsal.h"
#include "service/load/traffic.h"
#include "sim/run/rulebook.h"

namespace lanesim::load {

struct PlayerOptions {
  // With kOnlyPvp a player never advances, and sends the same step every time.
  StepMix mix = StepMix::kWholeRuns;
  // The number of players at the start, at least 1.
  int players = 1;
  // The number of candidates in each PvP step.
  int ghosts = 0;
  uint64_t seed = 0;
};

// Returns players who are each at a random step of a run. `rules` must be of a
// catalog that the server holds. A day's candidates come from `ladder`, whose
// decks must be legal, or from the players' snapshots if it lacks that day.
absl::StatusOr<std::unique_ptr<Traffic>> MakePlayers(
    std::shared_ptr<const run::Rulebook> rules, const Decks& ladder,
    const PlayerOptions& options);

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_PLAYERS_H_
