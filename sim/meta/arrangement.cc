#include "sim/meta/arrangement.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "sim/explain/notation.h"
#include "sim/meta/placements.h"

namespace lanesim::meta {
namespace {

void AddMoves(const Arrangement& from, std::vector<Arrangement>& out) {
  for (size_t lane = 0; lane < 3; ++lane) {
    for (int place = 0; place < LanesOf(from.deck)[lane]->size(); ++place) {
      Arrangement lifted = from;
      LanesOf(lifted.deck)[lane]->DeleteSubrange(place, 1);
      for (size_t to = 0; to < 3; ++to) {
        for (int at = 0; at <= LanesOf(lifted.deck)[to]->size(); ++at) {
          auto& units = *LanesOf(out.emplace_back(lifted).deck)[to];
          *units.Add() = (*LanesOf(from.deck)[lane])[place];
          std::rotate(units.pointer_begin() + at, units.pointer_end() - 1,
                      units.pointer_end());
        }
      }
    }
  }
}

void AddSwaps(const Arrangement& from, int a, int b,
              std::vector<Arrangement>& out) {
  v1::Deck& swapped = out.emplace_back(from).deck;
  PlacementAt(swapped, a).Swap(&PlacementAt(swapped, b));
  for (int slot = 0; slot < engine::kSlotCount; ++slot) {
    if (*SlotsOf(PlacementAt(from.deck, a))[slot] ==
        *SlotsOf(PlacementAt(from.deck, b))[slot])
      continue;
    v1::Deck& traded = out.emplace_back(from).deck;
    SlotsOf(PlacementAt(traded, a))[slot]->swap(
        *SlotsOf(PlacementAt(traded, b))[slot]);
  }
}

void AddOutfits(const Arrangement& from, int unit, int slot,
                std::vector<Arrangement>& out) {
  // The last choice is to wear nothing.
  for (size_t choice = 0; choice <= from.spare[slot].size(); ++choice) {
    Arrangement& changed = out.emplace_back(from);
    std::vector<std::string>& spare = changed.spare[slot];
    spare.emplace_back();
    SlotsOf(PlacementAt(changed.deck, unit))[slot]->swap(spare[choice]);
    std::erase(spare, "");
  }
}

}  // namespace

std::vector<Arrangement> Neighbours(const Arrangement& from) {
  std::vector<Arrangement> out;
  AddMoves(from, out);
  for (int unit = 0; unit < PlacementCount(from.deck); ++unit) {
    for (int other = 0; other < unit; ++other) AddSwaps(from, unit, other, out);
    for (int slot = 0; slot < engine::kSlotCount; ++slot)
      AddOutfits(from, unit, slot, out);
  }
  return out;
}

std::optional<std::vector<Arrangement>> AllArrangements(
    const Arrangement& start, size_t most) {
  std::vector<Arrangement> all = {start};
  absl::flat_hash_set<std::string> seen = {explain::DeckLine(start.deck)};
  for (size_t next = 0; next < all.size(); ++next) {
    for (Arrangement& neighbour : Neighbours(all[next])) {
      if (seen.insert(explain::DeckLine(neighbour.deck)).second)
        all.push_back(std::move(neighbour));
    }
    if (all.size() > most) return std::nullopt;
  }
  return all;
}

}  // namespace lanesim::meta
