// Holds the decks that a bot considers as engine data. Only the one that it
// chooses becomes a message.

#ifndef LANESIM_SIM_RUN_BOTS_FORMATION_H_
#define LANESIM_SIM_RUN_BOTS_FORMATION_H_

#include <array>
#include <cstdint>

#include "lanesim/v1/run.pb.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"
#include "sim/run/holdings.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// Lists what a run could field, by index into the catalog's lists. Each list
// starts with what the deck holds. It points into `view`.
struct Belongings {
  struct Unit {
    const v1::Placement* owned = nullptr;
    int32_t kind = 0;
  };

  Belongings(const Rulebook& rules, const v1::RunView& view);

  ShortList<Unit> units;
  ShortList<int32_t> equipment;
  ShortList<int32_t> artifacts;
  // The run's level allows this many units and artifacts.
  int places = 0;
  int artifact_slots = 0;
};

// One way to field a run's belongings. It points into the same view.
struct Formation {
  engine::Deck deck;
  // These are the run's own units, by placement number.
  std::array<const v1::Placement*, engine::kMaxPlacements> owned = {};
};

// Replaces `deck` with the formation's lanes and artifacts, as MOVE_ARRANGE
// takes them.
void WriteFormation(const Rulebook& rules, const Formation& formation,
                    v1::Deck& deck);

// Returns the engine's form of a deck that the run holds or is offered, which
// is always legal.
engine::Deck Resolved(const Rulebook& rules, const v1::Deck& deck);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_FORMATION_H_
