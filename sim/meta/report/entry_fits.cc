// Finds where each entry does best and worst: an item on which units, a unit
// with which items, and any other entry in which archetypes.

#include <algorithm>
#include <functional>
#include <map>
#include <optional>

#include "sim/catalog/placements.h"
#include "sim/meta/report/sections.h"

namespace lanesim::meta {
namespace {

// This many of the best fits are listed, and as many of the worst.
constexpr int kListedFits = 5;

// Tallies an entry's removal value separately for each number that `place_of`
// gives its holders. A negative number leaves the holder out.
std::map<int, v1::Estimate> RemovalByPlace(
    const BattleCounts& counts, int entry_index,
    absl::FunctionRef<int(const PopulationMember&)> place_of) {
  std::map<int, JackknifeTally> tallies;
  for (const auto& [holder, swaps] : counts.swaps().Of(entry_index)) {
    const int place = place_of(counts.population()[holder]);
    if (place < 0) continue;
    tallies[place] += counts.swaps().Tally(holder, {&swaps.front(), 1});
  }
  std::map<int, v1::Estimate> values;
  for (const auto& [place, tally] : tallies) {
    const std::optional<Replicates> value = tally.Resample();
    if (value && !value->thin()) values[place] = value->ToSkewedDifference();
  }
  return values;
}

void AddFit(const v1::EntryName& other, const v1::Estimate& value,
            v1::EntryStats& entry) {
  v1::EntryFit& fit = *entry.add_fits();
  *fit.mutable_other() = other;
  *fit.mutable_removal_value() = value;
}

void AddWearers(const BattleCounts& counts, int item, v1::MetaReport& report) {
  const MeasuredEntries& entries = counts.population().entries();
  const auto wearer_in = [&](const PopulationMember& holder) {
    const v1::Placement& wearer =
        catalog::PlacementAt(*holder.deck, holder.HoldingOf(item)->position);
    return wearer.has_custom()
               ? -1
               : entries.IndexOf(v1::ENTRY_KIND_UNIT, wearer.unit());
  };
  for (const auto& [unit, value] : RemovalByPlace(counts, item, wearer_in)) {
    AddFit(entries.NameOf(unit), value, *report.mutable_entries(item));
    AddFit(entries.NameOf(item), value, *report.mutable_entries(unit));
  }
}

}  // namespace

void AddFits(const BattleCounts& counts, v1::MetaReport& report) {
  const MeasuredEntries& entries = counts.population().entries();
  for (int index = 0; index < entries.size(); ++index) {
    if (entries[index].kind == v1::ENTRY_KIND_EQUIPMENT) {
      AddWearers(counts, index, report);
    } else if (entries[index].kind != v1::ENTRY_KIND_UNIT) {
      for (const auto& [archetype, value] :
           RemovalByPlace(counts, index, [](const PopulationMember& holder) {
             return holder.archetype;
           })) {
        AddFit(ArchetypeEntry(static_cast<Archetype>(archetype)), value,
               *report.mutable_entries(index));
      }
    }
  }
  for (v1::EntryStats& entry : *report.mutable_entries()) {
    auto& fits = *entry.mutable_fits();
    std::ranges::stable_sort(fits, std::greater(), [](const v1::EntryFit& fit) {
      return fit.removal_value().value();
    });
    if (fits.size() > 2 * kListedFits)
      fits.DeleteSubrange(kListedFits, fits.size() - 2 * kListedFits);
  }
}

}  // namespace lanesim::meta
