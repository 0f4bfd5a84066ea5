// Enumerates the ways to field one roster: each unit's lane and place, and who
// wears which item. All functions are thread-safe.

#ifndef LANESIM_SIM_META_WHAT_IF_ARRANGEMENT_H_
#define LANESIM_SIM_META_WHAT_IF_ARRANGEMENT_H_

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "sim/decks/lane_limit.h"
#include "sim/engine/limits.h"

namespace lanesim::meta {

struct Arrangement {
  // Starts from a legal deck, with no spare items.
  Arrangement(v1::Deck fielded, decks::LaneLimit limit)
      : deck(std::move(fielded)), lane_limit(limit) {}

  v1::Deck deck;
  // Every arrangement that is made from this one keeps the limit.
  decks::LaneLimit lane_limit;
  // Each slot has a list of the ids of the items that nobody wears.
  std::array<std::vector<std::string>, engine::kSlotCount> spare;
};

// Returns the arrangements that are one step away: a unit is moved, two units
// are swapped, or an item is moved, swapped, put on or taken off. The list may
// have duplicates.
std::vector<Arrangement> Neighbours(const Arrangement& from);

// Returns `from`, and then each of its neighbours once.
std::vector<Arrangement> WithDistinctNeighbours(const Arrangement& from);

// Returns every distinct arrangement, with `start` first, or nothing if there
// are more than `most`.
std::optional<std::vector<Arrangement>> AllArrangements(
    const Arrangement& start, size_t most);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_ARRANGEMENT_H_
