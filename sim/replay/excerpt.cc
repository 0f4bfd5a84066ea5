#include "sim/replay/excerpt.h"

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/string_view.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/base/fiber/pause.h"

namespace lanesim::replay {
namespace {

using IdSet = absl::flat_hash_set<absl::string_view>;

struct UsedIds {
  void AddUnit(absl::string_view id) {
    if (units.insert(id).second) units_to_follow.push_back(id);
  }

  void AddDeck(const v1::Deck& deck) {
    for (const auto* lane : {&deck.front(), &deck.mid(), &deck.back()}) {
      for (const v1::Placement& placement : *lane) {
        AddUnit(placement.unit());
        equipment.insert(placement.weapon());
        equipment.insert(placement.armor());
        equipment.insert(placement.accessory());
      }
    }
    artifacts.insert(deck.artifacts().begin(), deck.artifacts().end());
    synergies.insert(deck.without_synergies().begin(),
                     deck.without_synergies().end());
    for (const v1::DeckPerk& perk : deck.perks()) perks.insert(perk.perk());
    for (const v1::DeckOrder& order : deck.orders())
      orders.insert(order.order());
  }

  // Adds the statuses and units that the entry's abilities name.
  void Follow(const auto& entry) {
    for (const v1::Ability& ability : entry.abilities()) {
      statuses.insert(ability.status());
      for (const v1::Effect& effect : ability.effects()) {
        statuses.insert(effect.status());
        statuses.insert(effect.to().filter().status());
        statuses.insert(effect.per().status());
        statuses.insert(effect.bonus().against().status());
        AddUnit(effect.unit());
      }
    }
  }

  IdSet statuses;
  IdSet units;
  IdSet equipment;
  IdSet artifacts;
  IdSet synergies;
  IdSet orders;
  IdSet perks;
  std::vector<absl::string_view> units_to_follow;
};

template <typename Entries>
void CopyUsed(const Entries& from, const IdSet& used, Entries& to) {
  fiber::PauseCounter pause(1024);
  for (const auto& entry : from) {
    pause.Step();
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
  if (rules.disable_synergies()) {
    CopyUsed(catalog.synergies(), used.synergies, *excerpt.mutable_synergies());
  } else {
    *excerpt.mutable_synergies() = catalog.synergies();
  }
  CopyUsed(catalog.perks(), used.perks, *excerpt.mutable_perks());
  for (const auto& entry : excerpt.perks()) used.Follow(entry);
  for (const auto& entry : excerpt.equipment()) used.Follow(entry);
  for (const auto& entry : excerpt.artifacts()) used.Follow(entry);
  for (const auto& entry : excerpt.terrain()) used.Follow(entry);
  for (const auto& entry : excerpt.synergies()) used.Follow(entry);

  CopyUsed(catalog.orders(), used.orders, *excerpt.mutable_orders());
  for (const v1::Order& order : excerpt.orders()) {
    used.Follow(order);
    used.statuses.insert(order.needs().filter().status());
    *excerpt.mutable_order_rules() = catalog.order_rules();
  }

  // A summon may summon in its turn.
  absl::flat_hash_map<absl::string_view, const v1::Unit*> units;
  units.reserve(catalog.units_size());
  fiber::PauseCounter pause(256);
  for (const v1::Unit& unit : catalog.units()) {
    pause.Step();
    units.emplace(unit.id(), &unit);
  }
  while (!used.units_to_follow.empty()) {
    pause.Step();
    const auto unit = units.find(used.units_to_follow.back());
    used.units_to_follow.pop_back();
    if (unit != units.end()) used.Follow(*unit->second);
  }
  CopyUsed(catalog.units(), used.units, *excerpt.mutable_units());
  CopyUsed(catalog.statuses(), used.statuses, *excerpt.mutable_statuses());
  return excerpt;
}

}  // namespace lanesim::replay
