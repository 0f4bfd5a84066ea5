#include "sim/run/holdings.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/catalog/placements.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/limits.h"
#include "sim/explain/notation.h"
#include "sim/text/quote.h"

namespace lanesim::run {
namespace {

using Units = google::protobuf::RepeatedPtrField<v1::Placement>;

std::array<Units*, 4> UnitLists(v1::RunView& view) {
  const auto lanes = catalog::LanesOf(*view.mutable_deck());
  return {lanes[0], lanes[1], lanes[2], view.mutable_bench()};
}

std::vector<v1::Placement*> UnitsWhere(
    v1::RunView& view, absl::FunctionRef<bool(const v1::Placement&)> wanted) {
  std::vector<v1::Placement*> found;
  for (Units* list : UnitLists(view)) {
    for (v1::Placement& unit : *list) {
      if (wanted(unit)) found.push_back(&unit);
    }
  }
  return found;
}

// `into` is on the board if `part` is. It gets the bonuses, and the equipment
// that it has a free slot for.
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
    if (found != list->pointer_end())
      return list->DeleteSubrange(found - list->pointer_begin(), 1);
  }
}

void MergeCopies(Turn& turn, const std::string& id) {
  const size_t needed = turn.economy().growth().merge_copies();
  for (int stars = 1; stars < engine::kMaxStars; ++stars) {
    const std::vector<v1::Placement*> copies =
        UnitsWhere(turn.view, [&](const v1::Placement& unit) {
          return StarsOf(unit) == stars && unit.unit() == id;
        });
    if (copies.size() < needed) continue;
    for (size_t i = 1; i < needed; ++i)
      Absorb(turn.view, *copies[0], copies[i]);
    copies[0]->set_stars(stars + 1);
    turn.Tell({News::Kind::kMerge, "merge", stars + 1, id});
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

bool SameUnit(const v1::Placement& a, const v1::Placement& b) {
  return a.bonus_hp() == b.bonus_hp() && a.bonus_attack() == b.bonus_attack() &&
         StarsOf(a) == StarsOf(b) && a.unit() == b.unit();
}

// All that a run owns, from which a deck takes its share.
struct Stock {
  explicit Stock(const v1::RunView& view) : units(OwnedUnits(view)) {
    for (const v1::Placement* unit : units) {
      for (const std::string* item : catalog::SlotsOf(*unit)) {
        if (!item->empty()) equipment.push_back(item);
      }
    }
    equipment.insert(equipment.end(), view.spare_equipment().pointer_begin(),
                     view.spare_equipment().pointer_end());
    for (const auto* list : {&view.deck().artifacts(), &view.spare_artifacts()})
      artifacts.insert(artifacts.end(), list->pointer_begin(),
                       list->pointer_end());
  }

  // The name of the first thing that is not there, or "".
  std::string Take(const v1::Deck& deck) {
    const auto take = [](auto& list, auto is_it) {
      const auto found = std::ranges::find_if(list, is_it);
      if (found == list.end()) return false;
      list.erase(found);
      return true;
    };
    for (int number = 0; number < catalog::PlacementCount(deck); ++number) {
      const v1::Placement& unit = catalog::PlacementAt(deck, number);
      if (!take(units,
                [&](const v1::Placement* own) { return SameUnit(*own, unit); }))
        return explain::PlacementText(unit);
      for (const std::string* item : catalog::SlotsOf(unit)) {
        if (!item->empty() && !take(equipment, [&](const std::string* own) {
              return *own == *item;
            }))
          return *item;
      }
    }
    for (const std::string& id : deck.artifacts()) {
      if (!take(artifacts, [&](const std::string* own) { return *own == id; }))
        return id;
    }
    return "";
  }

  std::vector<const v1::Placement*> units;
  std::vector<const std::string*> equipment;
  std::vector<const std::string*> artifacts;
};

}  // namespace

std::vector<const v1::Placement*> OwnedUnits(const v1::RunView& view) {
  std::vector<const v1::Placement*> units;
  units.reserve(catalog::PlacementCount(view.deck()) + view.bench_size());
  for (const Units* list : {&view.deck().front(), &view.deck().mid(),
                            &view.deck().back(), &view.bench()})
    units.insert(units.end(), list->pointer_begin(), list->pointer_end());
  return units;
}

void Gain(Turn& turn, v1::Ware ware, const std::string& id,
          const char* source) {
  v1::RunView& view = turn.view;
  v1::Deck& deck = *view.mutable_deck();
  const v1::GrowthRules& growth = turn.economy().growth();
  view.set_unarranged(true);
  if (ware == v1::WARE_EQUIPMENT) {
    view.add_spare_equipment(id);
    turn.Tell({News::Kind::kEquipment, source, 1, id});
  } else if (ware == v1::WARE_ARTIFACT) {
    const bool room =
        deck.artifacts_size() < ByLevel(growth.artifact_slots(), view.level());
    *(room ? deck.add_artifacts() : view.add_spare_artifacts()) = id;
    turn.Tell({News::Kind::kArtifact, source, 1, id});
  } else {
    const v1::Unit& unit = *turn.rules.unit(id);
    const bool room = catalog::PlacementCount(deck) <
                      ByLevel(growth.board_places(), view.level());
    (room ? catalog::LanesOf(deck)[catalog::HomeLane(unit)]->Add()
          : view.add_bench())
        ->set_unit(id);
    turn.Tell({News::Kind::kUnit, source, 1, id});
    CountCollected(turn, unit);
    MergeCopies(turn, unit.id());
  }
}

void AddGold(Turn& turn, int64_t amount, const char* source) {
  const auto change = static_cast<int32_t>(
      std::min<int64_t>(amount, kMaxBalance - turn.view.gold()));
  if (change == 0) return;
  turn.view.set_gold(turn.view.gold() + change);
  turn.Tell({News::Kind::kGold, source, change});
}

void AddBonus(v1::Placement& unit, int64_t hp, int64_t attack) {
  unit.set_bonus_hp(
      std::min<int64_t>(unit.bonus_hp() + hp, engine::kMaxListedHp));
  unit.set_bonus_attack(std::min<int64_t>(unit.bonus_attack() + attack,
                                          engine::kMaxListedAttack));
}

absl::Status CheckArrangement(const Rulebook& rules, const v1::RunView& view,
                              const v1::Deck& wanted) {
  const auto refuse = [](const auto&... cause) {
    return absl::InvalidArgumentError(absl::StrCat("choice.deck", cause...));
  };
  if (const absl::Status fault =
          catalog::ResolveDeck(rules.catalog(), wanted).status();
      !fault.ok())
    return refuse(fault.message());
  if (!wanted.orders().empty() || !wanted.without_synergies().empty())
    return refuse(": a run's deck has no orders, and keeps its synergies");
  const int places =
      ByLevel(rules.economy().growth().board_places(), view.level());
  if (catalog::PlacementCount(wanted) > places)
    return refuse(": level ", view.level(), " has ", places, " places");
  const int slots =
      ByLevel(rules.economy().growth().artifact_slots(), view.level());
  if (wanted.artifacts_size() > slots)
    return refuse(".artifacts: level ", view.level(), " has ", slots, " slots");
  const std::string lacking = Stock(view).Take(wanted);
  return lacking.empty() ? absl::OkStatus()
                         : refuse(": the run does not own ",
                                  text::Quote(lacking), ", or not so many");
}

void Arrange(Turn& turn, const v1::Deck& wanted) {
  v1::RunView& view = turn.view;
  Stock left(view);
  left.Take(wanted);
  // Apart from the view, which `left` points into, and which `wanted` may be
  // of.
  v1::RunView next;
  for (const v1::Placement* unit : left.units) {
    v1::Placement& benched = *next.add_bench();
    benched.set_unit(unit->unit());
    benched.set_stars(unit->stars());
    AddBonus(benched, unit->bonus_hp(), unit->bonus_attack());
  }
  for (const std::string* id : left.equipment) next.add_spare_equipment(*id);
  for (const std::string* id : left.artifacts) next.add_spare_artifacts(*id);
  view.mutable_bench()->Swap(next.mutable_bench());
  view.mutable_spare_equipment()->Swap(next.mutable_spare_equipment());
  view.mutable_spare_artifacts()->Swap(next.mutable_spare_artifacts());
  v1::Deck& deck = *view.mutable_deck();
  for (size_t lane = 0; lane < 3; ++lane)
    *catalog::LanesOf(deck)[lane] = *catalog::LanesOf(wanted)[lane];
  *deck.mutable_artifacts() = wanted.artifacts();
  view.set_unarranged(false);
}

bool CanFuse(const Rulebook& rules, const v1::RunView& view) {
  const auto& parts = rules.economy().growth().fusion_parts();
  const std::vector<const v1::Placement*> units = OwnedUnits(view);
  return !parts.empty() &&
         std::ranges::all_of(parts, [&](const std::string& part) {
           return std::ranges::find(units, part, &v1::Placement::unit) !=
                  units.end();
         });
}

void Fuse(Turn& turn) {
  const v1::GrowthRules& growth = turn.economy().growth();
  // Of each part, the first copy with the fewest stars.
  std::set<const v1::Placement*> chosen;
  for (const std::string& part : growth.fusion_parts()) {
    chosen.insert(std::ranges::min(
        UnitsWhere(
            turn.view,
            [&](const v1::Placement& unit) { return unit.unit() == part; }),
        {}, [](const v1::Placement* unit) { return StarsOf(*unit); }));
  }
  const std::vector<v1::Placement*> parts = UnitsWhere(
      turn.view,
      [&](const v1::Placement& unit) { return chosen.contains(&unit); });
  int stars = engine::kMaxStars;
  for (const v1::Placement* part : parts) {
    stars = std::min(stars, StarsOf(*part));
    turn.Tell({News::Kind::kUnit, "fusion", -StarsOf(*part), part->unit()});
  }
  for (size_t i = 1; i < parts.size(); ++i)
    Absorb(turn.view, *parts[0], parts[i]);
  parts[0]->set_unit(growth.fusion_result());
  parts[0]->set_stars(stars);
  turn.view.set_unarranged(true);
  turn.Tell({News::Kind::kUnit, "fusion", stars, growth.fusion_result()});
  CountCollected(turn, *turn.rules.unit(growth.fusion_result()));
  MergeCopies(turn, growth.fusion_result());
}

bool OwnsEquipment(const v1::RunView& view, const std::string& id) {
  return std::ranges::any_of(
      Stock(view).equipment,
      [&](const std::string* own) { return *own == id; });
}

void UpgradeEquipment(Turn& turn, const std::string& id) {
  const v1::Equipment& old = *turn.rules.equipment(id);
  const std::string& better = *turn.Chance().Pick(turn.rules.Upgrades(old));
  const int slot = old.slot() - v1::SLOT_WEAPON;
  const std::vector<v1::Placement*> wearers =
      UnitsWhere(turn.view, [&](const v1::Placement& unit) {
        return *catalog::SlotsOf(unit)[slot] == old.id();
      });
  (wearers.empty()
       ? *std::ranges::find(*turn.view.mutable_spare_equipment(), old.id())
       : *catalog::SlotsOf(*wearers.front())[slot]) = better;
  turn.view.set_unarranged(true);
  turn.Tell({News::Kind::kEquipment, "upgrade", -1, old.id()});
  turn.Tell({News::Kind::kEquipment, "upgrade", 1, better});
}

bool TakeOne(google::protobuf::RepeatedPtrField<std::string>& list,
             const std::string& id) {
  const auto found = std::ranges::find(list, id);
  if (found == list.end()) return false;
  list.erase(found);
  return true;
}

}  // namespace lanesim::run
