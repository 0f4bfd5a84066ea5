#include "sim/replay/excerpt.h"

#include <string>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/string_view.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::replay {
namespace {

using IdSet = absl::flat_hash_set<absl::string_view>;

struct UsedIds {
  void AddDeck(const v1::Deck& deck) {
    for (const auto* lane : {&deck.front(), &deck.mid(), &deck.back()}) {
      for (const v1::Placement& placement : *lane) {
        units.insert(placement.unit());
        equipment.insert(placement.weapon());
        equipment.insert(placement.armor());
        equipment.insert(placement.accessory());
      }
    }
    artifacts.insert(deck.artifacts().begin(), deck.artifacts().end());
  }

  // Adds what the entry's effects name.
  void Follow(const auto& entry) {
    for (const v1::Ability& ability : entry.abilities()) {
      for (const v1::Effect& effect : ability.effects()) {
        statuses.insert(effect.status());
        if (!effect.unit().empty()) units.insert(effect.unit());
      }
    }
  }

  IdSet statuses;
  IdSet units;
  IdSet equipment;
  IdSet artifacts;
};

template <typename Entries>
void CopyUsed(const Entries& from, const IdSet& used, Entries& to) {
  for (const auto& entry : from) {
    if (used.contains(entry.id())) *to.Add() = entry;
  }
}

}  // namespace

v1::Catalog Excerpt(const v1::Catalog& catalog,
                    const v1::ReplayInputs& inputs) {
  UsedIds used;
  used.AddDeck(inputs.deck_a());
  used.AddDeck(inputs.deck_b());
  const v1::Rules& rules = inputs.rules();

  v1::Catalog excerpt;
  excerpt.set_format_version(catalog.format_version());
  CopyUsed(catalog.equipment(), used.equipment, *excerpt.mutable_equipment());
  CopyUsed(catalog.artifacts(), used.artifacts, *excerpt.mutable_artifacts());
  CopyUsed(catalog.terrain(),
           IdSet(rules.terrain().begin(), rules.terrain().end()),
           *excerpt.mutable_terrain());
  if (!rules.disable_synergies())
    *excerpt.mutable_synergies() = catalog.synergies();
  for (const auto& entry : excerpt.equipment()) used.Follow(entry);
  for (const auto& entry : excerpt.artifacts()) used.Follow(entry);
  for (const auto& entry : excerpt.terrain()) used.Follow(entry);
  for (const auto& entry : excerpt.synergies()) used.Follow(entry);

  // A summon may summon in its turn.
  for (size_t followed = 0; followed != used.units.size();) {
    followed = used.units.size();
    for (const v1::Unit& unit : catalog.units()) {
      if (used.units.contains(unit.id())) used.Follow(unit);
    }
  }
  CopyUsed(catalog.units(), used.units, *excerpt.mutable_units());
  CopyUsed(catalog.statuses(), used.statuses, *excerpt.mutable_statuses());
  return excerpt;
}

}  // namespace lanesim::replay
