// The ways to field one roster: each unit's lane and place, and who wears what.
// All functions are thread-safe.

#ifndef LANESIM_SIM_META_WHAT_IF_ARRANGEMENT_H_
#define LANESIM_SIM_META_WHAT_IF_ARRANGEMENT_H_

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "sim/engine/limits.h"

namespace lanesim::meta {

struct Arrangement {
  // Of a legal deck, with nothing spare.
  explicit Arrangement(v1::Deck fielded) : deck(std::move(fielded)) {}

  v1::Deck deck;
  // The ids of the items that nobody wears, by slot.
  std::array<std::vector<std::string>, engine::kSlotCount> spare;
};

// Those that are one step away: a unit moved, two units swapped, or an item
// moved, swapped, put on or taken off. Some may be the same.
std::vector<Arrangement> Neighbours(const Arrangement& from);

// Every different one, with `start` first. Nothing if there are over `most`.
std::optional<std::vector<Arrangement>> AllArrangements(
    const Arrangement& start, size_t most);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_ARRANGEMENT_H_
