
#include <algorithm>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "lanesim/v1/verify.pb.h"
#include "sim/base/fiber/pause.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/version.h"
#include "sim/replay/excerpt.h"

namespace lanesim::replay {
namespace {

template <typename Entry>
using EntryList = google::protobuf::RepeatedPtrField<Entry>;

template <typename Entry>
auto IndexById(const EntryList<Entry>& entries) {
  absl::flat_hash_map<absl::string_view, const Entry*> index;
  index.reserve(entries.size());
  fiber::PauseCounter pause(1024);
  for (const Entry& entry : entries) {
    pause.Step();
    index.emplace(entry.id(), &entry);
  }
  return index;
}

void AddDifference(v1::EntryKind kind, const std::string& id,
                   v1::EntryChange change, v1::CatalogComparison& comparison) {
  v1::EntryDifference& difference = *comparison.add_differences();
  difference.set_kind(kind);
  difference.set_id(id);
  difference.set_change(change);
}

// `needed` is the part of `held` that the battle would use.
template <typename Entry>
void CompareEntries(v1::EntryKind kind, const EntryList<Entry>& recorded,
                    const EntryList<Entry>& held,
                    const EntryList<Entry>& needed,
                    v1::CatalogComparison& comparison) {
  const auto held_by_id = IndexById(held);
  for (const Entry& entry : recorded) {
    fiber::MayPause();
    const auto ours = held_by_id.find(entry.id());
    if (ours == held_by_id.end()) {
      AddDifference(kind, entry.id(), v1::ENTRY_CHANGE_ONLY_IN_REPLAY,
                    comparison);
    } else if (!catalog::SameInBattle(entry, *ours->second)) {
      AddDifference(kind, entry.id(), v1::ENTRY_CHANGE_DIFFERENT, comparison);
    }
  }
  const auto recorded_by_id = IndexById(recorded);
  for (const Entry& entry : needed) {
    if (!recorded_by_id.contains(entry.id())) {
      AddDifference(kind, entry.id(), v1::ENTRY_CHANGE_MISSING_FROM_REPLAY,
                    comparison);
    }
  }
}

// Synergies fire in the catalog's order. This compares that order over the
// synergies that both lists have.
void CompareSynergyOrder(const EntryList<v1::Synergy>& recorded,
                         const EntryList<v1::Synergy>& held,
                         v1::CatalogComparison& comparison) {
  const auto recorded_by_id = IndexById(recorded);
  const auto held_by_id = IndexById(held);
  auto ours = held.begin();
  for (const v1::Synergy& synergy : recorded) {
    if (!held_by_id.contains(synergy.id())) continue;
    while (!recorded_by_id.contains(ours->id())) ++ours;
    if (ours->id() != synergy.id()) {
      AddDifference(v1::ENTRY_KIND_SYNERGY, synergy.id(),
                    v1::ENTRY_CHANGE_MOVED, comparison);
    }
    ++ours;
  }
}

}  // namespace

v1::CatalogComparison CompareCatalogs(const v1::Replay& replay,
                                      const catalog::Catalog& held) {
  const v1::Catalog& recorded = replay.inputs().catalog();
  const v1::Catalog& ours = held.proto();
  const v1::Catalog needed = Excerpt(held, replay.inputs());

  v1::CatalogComparison comparison;
  CompareEntries(v1::ENTRY_KIND_UNIT, recorded.units(), ours.units(),
                 needed.units(), comparison);
  CompareEntries(v1::ENTRY_KIND_EQUIPMENT, recorded.equipment(),
                 ours.equipment(), needed.equipment(), comparison);
  CompareEntries(v1::ENTRY_KIND_ARTIFACT, recorded.artifacts(),
                 ours.artifacts(), needed.artifacts(), comparison);
  CompareEntries(v1::ENTRY_KIND_SYNERGY, recorded.synergies(), ours.synergies(),
                 needed.synergies(), comparison);
  CompareSynergyOrder(recorded.synergies(), ours.synergies(), comparison);
  CompareEntries(v1::ENTRY_KIND_TERRAIN, recorded.terrain(), ours.terrain(),
                 needed.terrain(), comparison);
  CompareEntries(v1::ENTRY_KIND_STATUS, recorded.statuses(), ours.statuses(),
                 needed.statuses(), comparison);
  CompareEntries(v1::ENTRY_KIND_PERK, recorded.perks(), ours.perks(),
                 needed.perks(), comparison);
  CompareEntries(v1::ENTRY_KIND_ORDER, recorded.orders(), ours.orders(),
                 needed.orders(), comparison);
  // A change to the order rules counts as a change to every order that is used.
  if (!catalog::SameInBattle(recorded.order_rules(), ours.order_rules())) {
    for (const v1::Order& order : needed.orders()) {
      const auto is_listed = [&](const v1::EntryDifference& listed) {
        return listed.kind() == v1::ENTRY_KIND_ORDER &&
               listed.id() == order.id();
      };
      if (std::ranges::none_of(comparison.differences(), is_listed))
        AddDifference(v1::ENTRY_KIND_ORDER, order.id(),
                      v1::ENTRY_CHANGE_DIFFERENT, comparison);
    }
  }
  if (!catalog::SameInBattle(recorded.lane_rules(), ours.lane_rules())) {
    AddDifference(v1::ENTRY_KIND_UNSPECIFIED, "lane_rules",
                  v1::ENTRY_CHANGE_DIFFERENT, comparison);
  }
  comparison.set_held_version(held.version());
  comparison.set_same_version(replay.catalog_version() == held.version());
  comparison.set_entries_match(comparison.differences().empty());
  return comparison;
}

}  // namespace lanesim::replay
