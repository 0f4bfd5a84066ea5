// Changes what a run owns. A "ware" is a unit, equipment or an artifact.

#ifndef LANESIM_SIM_RUN_HOLDINGS_H_
#define LANESIM_SIM_RUN_HOLDINGS_H_

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/container/inlined_vector.h"
#include "lanesim/v1/run.pb.h"
#include "sim/catalog/placements.h"
#include "sim/run/turn.h"

namespace lanesim::run {

inline int StarsOf(const v1::Placement& unit) {
  return std::max(unit.stars(), 1);
}

// These return how many units and artifacts the run's level lets it field.
inline int BoardPlaces(const Rulebook& rules, const v1::RunView& view) {
  return rules.PlacesAt(view.level());
}
inline int ArtifactSlots(const Rulebook& rules, const v1::RunView& view) {
  return ByLevel(rules.economy().growth().artifact_slots(), view.level());
}

// Calls `visit` with the id of each item that a unit of the deck wears.
void ForEachWornItem(const v1::Deck& deck, const auto& visit) {
  for (const auto* lane : catalog::LanesOf(deck)) {
    for (const v1::Placement& unit : *lane) {
      for (const std::string* item : catalog::SlotsOf(unit)) {
        if (!item->empty()) visit(*item);
      }
    }
  }
}

// A list of a run's things, which allocates only for a run that hoards them.
template <typename T>
using ShortList = absl::InlinedVector<T, 64>;

// Returns the deck's units in placement order, and then those on the bench.
ShortList<const v1::Placement*> OwnedUnits(const v1::RunView& view);

// The most spares of each ware. Arranging may exceed it by one deck's contents.
inline constexpr int kMaxSpare = 1'000;

// Gives the run the ware `id`, or past kMaxSpare its selling price. A unit or
// an artifact joins the deck if there is room, and copies of a unit merge.
void Gain(Turn& turn, v1::Ware ware, const std::string& id,
          v1::RunEventSource source);

// A negative `amount` spends gold.
void AddGold(Turn& turn, int64_t amount, v1::RunEventSource source);

// Adds to the unit's bonuses, up to the most that a legal deck allows.
void AddBonus(v1::Placement& unit, int64_t hp, int64_t attack);

// Fusion turns one of each of the economy's `fusion_parts` into one new unit.
bool CanFuse(const Rulebook& rules, const v1::RunView& view);
void Fuse(Turn& turn);

// The run must own the item, and the item must have an upgrade.
void UpgradeEquipment(Turn& turn, const std::string& id);

// Removes one copy of `id` from the list. Returns false if there is none.
bool TakeOne(google::protobuf::RepeatedPtrField<std::string>& list,
             const std::string& id);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_HOLDINGS_H_
