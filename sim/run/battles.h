// Plays a day's battles against a monster and a ghost, and pays their rewards.

#ifndef LANESIM_SIM_RUN_BATTLES_H_
#define LANESIM_SIM_RUN_BATTLES_H_

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>

#include "lanesim/v1/run.pb.h"
#include "sim/base/fiber/thread_cached.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/run/turn.h"

namespace lanesim::run {

// Caches a deck's lineup. The first thread that needs it fills it in.
struct CachedLineup {
  std::once_flag once;
  std::atomic<bool> ready = false;
  engine::Lineup lineup;
};

// Refers to another run's deck, which a run may meet in PvP. The deck must be
// legal in the run's catalog.
struct Ghost {
  const v1::Deck* deck = nullptr;
  // Copies of the deck's own day and wins, by which ghosts are matched.
  int32_t day = 0;
  int32_t wins = 0;
  // If this is not null, it caches the deck's lineup for that day's terrain.
  CachedLineup* kept = nullptr;
};

struct GhostDraw {
  // This is null if no ghost is from the run's day.
  const Ghost* ghost = nullptr;
  // The draw was among the ghosts whose wins differ from the run's by at most
  // this.
  int64_t wins_apart = 0;
};

// Returns the ghost that FightGhost would meet in that state. It reads only the
// ghosts' days and wins. Thread-safe.
GhostDraw DrawGhost(const Rulebook& rules, const v1::RunState& state,
                    std::span<const Ghost> ghosts);

void OfferMonsters(Turn& turn, random::Random& random);
// Takes the offer back, if there is one.
void WithdrawMonsters(Turn& turn);
void FightMonster(Turn& turn, int index);
// Fights a ghost of today with about as many wins, or else a StandIn.
void FightGhost(Turn& turn, std::span<const Ghost> ghosts);

// Gives the run a random legendary, which is equipment or an artifact.
void GiveLegendary(Turn& turn, v1::RunEventSource source);

// Returns the deck for the next battle, with any attack bonus from resting.
// Thread-safe.
v1::Deck FieldedDeck(const Rulebook& rules, const v1::RunView& view);

// Holds the lineup of that deck on the day's terrain. A run often fights twice
// in a row with one deck, so each thread keeps the last one that it set up.
class FieldedLineup {
 public:
  FieldedLineup(const Rulebook& rules, const v1::RunView& view);

  const engine::Lineup& operator*() const { return last_->lineup; }

 private:
  struct Last {
    // This is the serial number of the setting.
    uint64_t setting = 0;
    engine::Deck deck;
    engine::Lineup lineup;
  };

  const fiber::ThreadCached<Last> last_;
};

// Returns the run's deck as a ghost, with its day and wins. Thread-safe.
v1::Deck Snapshot(const v1::RunView& view);

// Generates a deck about as strong as a run's on that day, for when there is no
// ghost. Thread-safe.
engine::Deck StandIn(const Rulebook& rules, int day, random::Random& random);

// Replaces `message` with the lanes and artifacts of `deck`, which must have no
// custom unit.
void WriteDeck(const Rulebook& rules, const engine::Deck& deck,
               v1::Deck& message);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BATTLES_H_
