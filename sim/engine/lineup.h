// A deck after set-up: its owners as they stand at time 0, ready to be copied
// into any number of battles. SetUp (set_up.h) makes one.

#ifndef LANESIM_SIM_ENGINE_LINEUP_H_
#define LANESIM_SIM_ENGINE_LINEUP_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/engine/content.h"
#include "sim/engine/inputs.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// An order of a deck. The banner holds it as if it were a timer ability, which
// gives it a timer at no cost to other decks.
struct CommittedOrder : Ability {
  DeckOrder terms;
  // This is the order's index among the deck's orders.
  int32_t number = 0;
};

// Only the engine reads the members. They point into the Content and into each
// other, so a Lineup may be moved but not copied, and must not outlive the
// Content. Any number of threads may play with one.
struct Lineup {
  Lineup() = default;
  Lineup(Lineup&&) = default;
  Lineup& operator=(Lineup&&) = default;

  // Returns the set of units that have an ability with this trigger.
  uint32_t With(Trigger trigger) const {
    return with_trigger[static_cast<int>(trigger)];
  }

  // Asks the processor to fetch the lineup, for a caller that knows its next
  // battle. The decks of a large batch do not fit in a core's own caches.
  void Prefetch() const {
    const auto fetch = [](const void* object, int line) {
      __builtin_prefetch(static_cast<const char*>(object) + 64 * line);
      // Without this, GCC removes the loops as having no effect.
      asm volatile("");
    };
    for (const UnitDetails* next = details.data();
         const UnitImage& owner : owners) {
      fetch(&owner, 0);
      fetch(&owner, 1);
      fetch(next, 0);
      fetch(next, 1);
      fetch(next++, 2);
    }
    for (size_t i = 0; i < abilities.size(); i += 2) fetch(&abilities[i], 0);
    for (size_t i = 0; i < hurt_passives.size(); i += 4)
      fetch(&hurt_passives[i], 0);
  }

  int placement_count = 0;
  // These are sets of units, in which bit n stands for number n.
  std::array<uint32_t, kLaneCount> in_lane = {};
  std::array<uint32_t, kTriggerCount> with_trigger = {};
  // This is true if any unit has an HP threshold that is met at full HP.
  bool starts_at_threshold = false;

  // The banner comes first, and then the units by number.
  std::vector<UnitImage> owners;
  std::vector<HeldAbility> abilities;
  std::vector<UnitDetails> details;
  std::vector<HurtPassive> hurt_passives;
  std::vector<CommittedOrder> orders;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_LINEUP_H_
