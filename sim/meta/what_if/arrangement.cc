#include "sim/meta/what_if/arrangement.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "sim/catalog/placements.h"
#include "sim/decks/notation_writer.h"

namespace lanesim::meta {
namespace {

void AddMoves(const Arrangement& from, std::vector<Arrangement>& out) {
  for (size_t lane = 0; lane < 3; ++lane) {
    for (int place = 0; place < catalog::LanesOf(from.deck)[lane]->size();
         ++place) {
      Arrangement lifted = from;
      catalog::LanesOf(lifted.deck)[lane]->DeleteSubrange(place, 1);
      for (size_t to = 0; to < 3; ++to) {
        const int others = catalog::LanesOf(lifted.deck)[to]->size();
        if (others == from.lane_limit.per_lane()) continue;
        for (int at = 0; at <= others; ++at) {
          auto& units = *catalog::LanesOf(out.emplace_back(lifted).deck)[to];
          *units.Add() = (*catalog::LanesOf(from.deck)[lane])[place];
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
  catalog::PlacementAt(swapped, a).Swap(&catalog::PlacementAt(swapped, b));
  for (int slot = 0; slot < engine::kSlotCount; ++slot) {
    if (*catalog::SlotsOf(catalog::PlacementAt(from.deck, a))[slot] ==
        *catalog::SlotsOf(catalog::PlacementAt(from.deck, b))[slot])
      continue;
    v1::Deck& traded = out.emplace_back(from).deck;
    catalog::SlotsOf(catalog::PlacementAt(traded, a))[slot]->swap(
        *catalog::SlotsOf(catalog::PlacementAt(traded, b))[slot]);
  }
}

void AddEquipmentChanges(const Arrangement& from, int unit, int slot,
                         std::vector<Arrangement>& out) {
  // The last choice is to wear nothing.
  for (size_t choice = 0; choice <= from.spare[slot].size(); ++choice) {
    Arrangement& changed = out.emplace_back(from);
    std::vector<std::string>& spare = changed.spare[slot];
    spare.emplace_back();
    catalog::SlotsOf(catalog::PlacementAt(changed.deck, unit))[slot]->swap(
        spare[choice]);
    std::erase(spare, "");
  }
}

// Appends the neighbours of `list[index]` whose DeckLine is not yet in `seen`.
void AddNewNeighbours(size_t index, absl::flat_hash_set<std::string>& seen,
                      std::vector<Arrangement>& list) {
  for (Arrangement& neighbour : Neighbours(list[index])) {
    if (seen.insert(decks::DeckLine(neighbour.deck)).second)
      list.push_back(std::move(neighbour));
  }
}

}  // namespace

std::vector<Arrangement> Neighbours(const Arrangement& from) {
  std::vector<Arrangement> out;
  AddMoves(from, out);
  for (int unit = 0; unit < catalog::PlacementCount(from.deck); ++unit) {
    for (int other = 0; other < unit; ++other) AddSwaps(from, unit, other, out);
    for (int slot = 0; slot < engine::kSlotCount; ++slot)
      AddEquipmentChanges(from, unit, slot, out);
  }
  return out;
}

std::vector<Arrangement> WithDistinctNeighbours(const Arrangement& from) {
  std::vector<Arrangement> list = {from};
  absl::flat_hash_set<std::string> seen = {decks::DeckLine(from.deck)};
  AddNewNeighbours(0, seen, list);
  return list;
}

std::optional<std::vector<Arrangement>> AllArrangements(
    const Arrangement& start, size_t most) {
  std::vector<Arrangement> all = {start};
  absl::flat_hash_set<std::string> seen = {decks::DeckLine(start.deck)};
  for (size_t next = 0; next < all.size(); ++next) {
    AddNewNeighbours(next, seen, all);
    if (all.size() > most) return std::nullopt;
  }
  return all;
}

}  // namespace lanesim::meta
