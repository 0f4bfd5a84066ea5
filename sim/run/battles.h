// The day's two battles, and what they pay.

#ifndef LANESIM_SIM_RUN_BATTLES_H_
#define LANESIM_SIM_RUN_BATTLES_H_

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>

#include "lanesim/v1/run.pb.h"
#include "sim/engine/lineup.h"
#include "sim/run/turn.h"

namespace lanesim::run {

// A lineup that the first thread to need it makes.
struct KeptLineup {
  std::once_flag once;
  std::atomic<bool> ready = false;
  engine::Lineup lineup;
};

// A deck that a run may meet. It is legal in the run's catalog.
struct Ghost {
  const v1::Deck* deck = nullptr;
  // The deck's own.
  int32_t day = 0;
  int32_t wins = 0;
  // Where it may be kept once it is set up, for that day's terrain. Optional.
  KeptLineup* kept = nullptr;
};

void OfferMonsters(Turn& turn, random::Random& random);
void FightMonster(Turn& turn, int index);
void FightGhost(Turn& turn, std::span<const Ghost> ghosts);

// Equipment or an artifact.
void GiveLegendary(Turn& turn, const char* source);

// The deck that fights next, with a rest's attack. Thread-safe.
v1::Deck FieldedDeck(const Rulebook& rules, const v1::RunView& view);

// The run's deck with its day and wins, for other runs to meet. Thread-safe.
v1::Deck Snapshot(const v1::RunView& view);

// A deck about as strong as a run's on that day. Thread-safe.
v1::Deck StandIn(const Rulebook& rules, int day, random::Random& random);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BATTLES_H_
