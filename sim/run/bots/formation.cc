#include "sim/run/bots/formation.h"

#include <string>

#include "sim/catalog/placements.h"
#include "sim/catalog/resolve.h"
#include "sim/run/battles.h"
#include "sim/run/holdings.h"

namespace lanesim::run {

Belongings::Belongings(const Rulebook& rules, const v1::RunView& view)
    : places(BoardPlaces(rules, view)),
      artifact_slots(ArtifactSlots(rules, view)) {
  const catalog::Ids& ids = rules.catalog().ids();
  for (const v1::Placement* unit : OwnedUnits(view))
    units.push_back({unit, ids.units.Find(unit->unit())});

  const auto add_item = [&](const std::string& id) {
    equipment.push_back(rules.EquipmentIndex(id));
  };
  ForEachWornItem(view.deck(), add_item);
  for (const std::string& id : view.spare_equipment()) add_item(id);

  for (const auto* list : {&view.deck().artifacts(), &view.spare_artifacts()}) {
    for (const std::string& id : *list)
      artifacts.push_back(ids.artifacts.Find(id));
  }
}

void WriteFormation(const Rulebook& rules, const Formation& formation,
                    v1::Deck& deck) {
  WriteDeck(rules, formation.deck, deck);
  // A message may give one star as 0 or as 1, and a unit keeps its way.
  for (int number = 0; number < formation.deck.placement_count; ++number) {
    catalog::PlacementAt(deck, number)
        .set_stars(formation.owned[number]->stars());
  }
}

engine::Deck Resolved(const Rulebook& rules, const v1::Deck& deck) {
  return catalog::ResolveDeck(rules.catalog(), deck).value();
}

}  // namespace lanesim::run
