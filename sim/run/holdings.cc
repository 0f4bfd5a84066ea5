#include "sim/run/holdings.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>

#include "sim/catalog/placements.h"
#include "sim/engine/limits.h"

namespace lanesim::run {
namespace {

using Units = google::protobuf::RepeatedPtrField<v1::Placement>;

std::array<Units*, 4> UnitLists(v1::RunView& view) {
  const auto lanes = catalog::LanesOf(*view.mutable_deck());
  return {lanes[0], lanes[1], lanes[2], view.mutable_bench()};
}

ShortList<v1::Placement*> UnitsWhere(v1::RunView& view, const auto& wanted) {
  ShortList<v1::Placement*> found;
  for (Units* list : UnitLists(view)) {
    for (v1::Placement& unit : *list) {
      if (wanted(unit)) found.push_back(&unit);
    }
  }
  return found;
}

// Removes the unit `part`, and gives `into` its bonuses and whatever equipment
// fits a free slot. `into` must be on the board if `part` is.
void Absorb(v1::RunView& view, v1::Placement& into, const v1::Placement* part) {
  AddBonus(into, part->bonus_hp(), part->bonus_attack());
  for (int slot = 0; slot < engine::kSlotCount; ++slot) {
    const std::string& item = *catalog::SlotsOf(*part)[slot];
    if (item.empty()) continue;
    std::string& place = *catalog::SlotsOf(into)[slot];
    (place.empty() ? place : *view.add_spare_equipment()) = item;
  }
  for (Units* list : UnitLists(view)) {
    const auto found =
        std::find(list->pointer_begin(), list->pointer_end(), part);
    if (found != list->pointer_end()) {
      list->DeleteSubrange(found - list->pointer_begin(), 1);
      return;
    }
  }
}

void MergeCopies(Turn& turn, const std::string& id) {
  const size_t needed = turn.economy().growth().merge_copies();
  for (int stars = 1; stars < engine::kMaxStars; ++stars) {
    const ShortList<v1::Placement*> copies =
        UnitsWhere(turn.view, [&](const v1::Placement& unit) {
          return StarsOf(unit) == stars && unit.unit() == id;
        });
    if (copies.size() < needed) continue;
    for (size_t i = 1; i < needed; ++i)
      Absorb(turn.view, *copies[0], copies[i]);
    copies[0]->set_stars(stars + 1);
    turn.Notify(
        {v1::RUN_EVENT_KIND_MERGE, v1::RUN_EVENT_SOURCE_MERGE, stars + 1, id});
  }
}

void CountCollected(Turn& turn, const v1::Unit& unit) {
  for (v1::QuestProgress& held : *turn.view.mutable_quests()) {
    const v1::Quest& quest = *turn.rules.quest(held.quest());
    if (!held.done() && quest.goal() == v1::GOAL_COLLECT &&
        quest.grade() == unit.grade())
      held.set_progress(held.progress() + 1);
  }
}

}  // namespace

ShortList<const v1::Placement*> OwnedUnits(const v1::RunView& view) {
  ShortList<const v1::Placement*> units;
  for (const Units* list : {&view.deck().front(), &view.deck().mid(),
                            &view.deck().back(), &view.bench()}) {
    for (const v1::Placement& unit : *list) units.push_back(&unit);
  }
  return units;
}

void Gain(Turn& turn, v1::Ware ware, const std::string& id,
          v1::RunEventSource source) {
  v1::RunView& view = turn.view;
  v1::Deck& deck = *view.mutable_deck();
  const std::array spare = {view.spare_equipment_size(),
                            view.spare_artifacts_size(), view.bench_size()};
  if (spare[ware - v1::WARE_EQUIPMENT] >= kMaxSpare) {
    AddGold(turn, turn.rules.SellingPrice(ware, id), source);
    return;
  }
  view.set_unarranged(true);
  if (ware == v1::WARE_EQUIPMENT) {
    view.add_spare_equipment(id);
    turn.Notify({v1::RUN_EVENT_KIND_EQUIPMENT, source, 1, id});
  } else if (ware == v1::WARE_ARTIFACT) {
    const bool room = deck.artifacts_size() < ArtifactSlots(turn.rules, view);
    *(room ? deck.add_artifacts() : view.add_spare_artifacts()) = id;
    turn.Notify({v1::RUN_EVENT_KIND_ARTIFACT, source, 1, id});
  } else {
    const v1::Unit& unit = *turn.rules.unit(id);
    const bool room =
        catalog::PlacementCount(deck) < BoardPlaces(turn.rules, view);
    (room ? catalog::LanesOf(deck)[turn.rules.lane_limit().LaneWithRoom(
                                       deck, catalog::HomeLane(unit))]
                ->Add()
          : view.add_bench())
        ->set_unit(id);
    turn.Notify({v1::RUN_EVENT_KIND_UNIT, source, 1, id});
    CountCollected(turn, unit);
    MergeCopies(turn, unit.id());
  }
}

void AddGold(Turn& turn, int64_t amount, v1::RunEventSource source) {
  const auto change = static_cast<int32_t>(
      std::min<int64_t>(amount, kMaxBalance - turn.view.gold()));
  if (change == 0) return;
  turn.view.set_gold(turn.view.gold() + change);
  turn.Notify({v1::RUN_EVENT_KIND_GOLD, source, change});
}

void AddBonus(v1::Placement& unit, int64_t hp, int64_t attack) {
  unit.set_bonus_hp(
      std::min<int64_t>(unit.bonus_hp() + hp, engine::kMaxListedHp));
  unit.set_bonus_attack(std::min<int64_t>(unit.bonus_attack() + attack,
                                          engine::kMaxListedAttack));
}

bool CanFuse(const Rulebook& rules, const v1::RunView& view) {
  const auto& parts = rules.economy().growth().fusion_parts();
  const ShortList<const v1::Placement*> units = OwnedUnits(view);
  return !parts.empty() &&
         std::ranges::all_of(parts, [&](const std::string& part) {
           return std::ranges::find(units, part, &v1::Placement::unit) !=
                  units.end();
         });
}

void Fuse(Turn& turn) {
  const v1::GrowthRules& growth = turn.economy().growth();
  // For each part, this takes the first copy with the fewest stars.
  std::set<const v1::Placement*> chosen;
  for (const std::string& part : growth.fusion_parts()) {
    chosen.insert(std::ranges::min(
        UnitsWhere(
            turn.view,
            [&](const v1::Placement& unit) { return unit.unit() == part; }),
        {}, [](const v1::Placement* unit) { return StarsOf(*unit); }));
  }
  const ShortList<v1::Placement*> parts = UnitsWhere(
      turn.view,
      [&](const v1::Placement& unit) { return chosen.contains(&unit); });
  int stars = engine::kMaxStars;
  for (const v1::Placement* part : parts) {
    stars = std::min(stars, StarsOf(*part));
    turn.Notify({v1::RUN_EVENT_KIND_UNIT, v1::RUN_EVENT_SOURCE_FUSION,
                 -StarsOf(*part), part->unit()});
  }
  for (size_t i = 1; i < parts.size(); ++i)
    Absorb(turn.view, *parts[0], parts[i]);
  parts[0]->set_unit(growth.fusion_result());
  parts[0]->set_stars(stars);
  turn.view.set_unarranged(true);
  turn.Notify({v1::RUN_EVENT_KIND_UNIT, v1::RUN_EVENT_SOURCE_FUSION, stars,
               growth.fusion_result()});
  CountCollected(turn, *turn.rules.unit(growth.fusion_result()));
  MergeCopies(turn, growth.fusion_result());
}

void UpgradeEquipment(Turn& turn, const std::string& id) {
  const v1::Equipment& old = *turn.rules.equipment(id);
  const std::string& better = *turn.NextRandom().Pick(turn.rules.Upgrades(old));
  const int slot = catalog::SlotIndexOf(old);
  const ShortList<v1::Placement*> wearers =
      UnitsWhere(turn.view, [&](const v1::Placement& unit) {
        return *catalog::SlotsOf(unit)[slot] == old.id();
      });
  (wearers.empty()
       ? *std::ranges::find(*turn.view.mutable_spare_equipment(), old.id())
       : *catalog::SlotsOf(*wearers.front())[slot]) = better;
  turn.view.set_unarranged(true);
  turn.Notify({v1::RUN_EVENT_KIND_EQUIPMENT, v1::RUN_EVENT_SOURCE_UPGRADE, -1,
               old.id()});
  turn.Notify(
      {v1::RUN_EVENT_KIND_EQUIPMENT, v1::RUN_EVENT_SOURCE_UPGRADE, 1, better});
}

bool TakeOne(google::protobuf::RepeatedPtrField<std::string>& list,
             const std::string& id) {
  const auto found = std::ranges::find(list, id);
  if (found == list.end()) return false;
  list.erase(found);
  return true;
}

}  // namespace lanesim::run
