// A deck after set-up: its owners as they stand at time 0, ready to be copied
// into any number of battles. SetUp (set_up.h) makes one.

#ifndef LANESIM_SIM_ENGINE_LINEUP_H_
#define LANESIM_SIM_ENGINE_LINEUP_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <vector>

#include "sim/engine/content.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/prefetcher.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// An order of a deck. The banner holds it as if it were a timer ability, which
// gives it a timer at no cost to other decks.
struct CommittedOrder : Ability {
  DeckOrder terms;
  // This is the order's index among the deck's orders.
  int32_t number = 0;
};

// What a deck brings to a tactical battle (see field.h).
struct LineupTactics {
  struct Aura {
    const Passive* passive;
    // The number of the placement that gives it, or kNone for the banner.
    int32_t holder;
  };

  // The index is the placement's number.
  std::array<TacticalModifiers, kMaxPlacements> totals;
  std::vector<Aura> auras;
};

// What a battle copies of a deck as it starts.
struct LineupImage {
  // Returns the set of units that have an ability with this trigger.
  uint32_t With(Trigger trigger) const {
    return with_trigger[static_cast<int>(trigger)];
  }

  int placement_count = 0;
  // These are sets of units, in which bit n stands for number n.
  std::array<uint32_t, kLaneCount> in_lane = {};
  std::array<uint32_t, kTriggerCount> with_trigger = {};
  // This is true if any unit has an HP threshold that is met at full HP.
  bool starts_at_threshold = false;
  // The banner comes first, and then the units by number.
  std::span<const UnitImage> owners;
  std::span<const HeldAbility> abilities;
  // This is null unless the deck makes its battles tactical.
  const LineupTactics* tactics = nullptr;
};

// A LineupImage and what it points to, in one piece of memory that a Prefetcher
// can walk. Only the orders and the tactics lie apart. It points into the
// Content, so it must not outlive that. Any number of threads may play with
// one.
class Lineup {
 public:
  Lineup() = default;
  // Copies the image, its owners' `details` and their `hurt_passives`. The
  // image's abilities may point into `orders`, and `tactics` may be null.
  Lineup(const LineupImage& image, std::span<const UnitDetails> details,
         std::span<const HurtPassive> hurt_passives,
         std::vector<CommittedOrder> orders,
         std::unique_ptr<const LineupTactics> tactics);

  int placement_count() const { return placement_count_; }
  // Returns that piece of memory.
  std::span<const Block> blocks() const {
    return {blocks_.get(), block_count_};
  }
  // Returns the size of that piece, and of the parts that lie apart.
  size_t bytes() const;
  // Only the engine reads the image.
  const LineupImage& image() const {
    return *std::launder(reinterpret_cast<const LineupImage*>(blocks_.get()));
  }

 private:
  std::unique_ptr<Block[]> blocks_;
  uint32_t block_count_ = 0;
  int placement_count_ = 0;
  std::vector<CommittedOrder> orders_;
  std::unique_ptr<const LineupTactics> tactics_;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_LINEUP_H_
