// Sorts entries onto scales (docs/statistics.md). A scale holds the entries
// that can take each other's place in a deck, whatever their ranks. All
// functions are thread-safe.

#ifndef LANESIM_SIM_META_SCALES_H_
#define LANESIM_SIM_META_SCALES_H_

#include <string>
#include <vector>

#include "sim/catalog/entries.h"

namespace lanesim::meta {

// Returns the entry's grade, rarity or tier, each of which counts from 1, or 0
// if it has none.
int RankOf(const catalog::CatalogEntry& entry);

// All texts are empty for an entry without a rank.
struct RankName {
  // The id is for programs, such as "tier_2", and the names are for people.
  std::string id{};
  std::string name{};
  std::string name_ko{};
};

RankName RankNameOf(const catalog::CatalogEntry& entry);

// Returns whether another entry could take this one's place in a deck. A
// synergy or an order can only be removed.
bool CanBeSwapped(const catalog::CatalogEntry& entry);

// Returns the name of the entry's scale, as v1::EntryStats spells it.
std::string ScaleNameOf(const catalog::CatalogEntry& entry);

struct Scale {
  std::string name;
  // Whether its entries cannot be swapped, so that removing them rates them.
  bool by_removal = false;
  // Both lists hold indexes of entries, in rising order. The stand-ins are the
  // entries that are tried in the others' places. A very long scale has only a
  // sample from each rank.
  std::vector<int> entries{};
  std::vector<int> stand_ins{};
};

// Returns the scales of `entries`, with indexes into it.
std::vector<Scale> FindScales(
    const std::vector<catalog::CatalogEntry>& entries);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_SCALES_H_
