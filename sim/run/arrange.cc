#include "sim/run/arrange.h"

#include <algorithm>
#include <cstddef>
#include <string>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/placements.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/notation_writer.h"
#include "sim/run/holdings.h"

namespace lanesim::run {
namespace {

bool SameUnit(const v1::Placement& a, const v1::Placement& b) {
  return a.bonus_hp() == b.bonus_hp() && a.bonus_attack() == b.bonus_attack() &&
         StarsOf(a) == StarsOf(b) && a.unit() == b.unit();
}

// Points to everything that a run owns, whether fielded or spare.
struct Inventory {
  explicit Inventory(const v1::RunView& view) : units(OwnedUnits(view)) {
    ForEachWornItem(view.deck(),
                    [&](const std::string& id) { equipment.push_back(&id); });
    for (const std::string& id : view.spare_equipment())
      equipment.push_back(&id);
    for (const auto* list :
         {&view.deck().artifacts(), &view.spare_artifacts()}) {
      for (const std::string& id : *list) artifacts.push_back(&id);
    }
  }

  // Removes what `deck` uses. Returns the name of the first thing that is
  // missing, or "" if nothing is.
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
        return decks::PlacementText(unit);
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

  ShortList<const v1::Placement*> units;
  ShortList<const std::string*> equipment;
  ShortList<const std::string*> artifacts;
};

}  // namespace

absl::Status CheckArrangement(const Rulebook& rules, const v1::RunView& view,
                              const v1::Deck& wanted) {
  const auto refuse = [](const auto&... cause) {
    return absl::InvalidArgumentError(absl::StrCat("choice.deck", cause...));
  };
  RETURN_IF_ERROR(text::WithinField(
      "choice.deck", catalog::ResolveDeck(rules.catalog(), wanted).status()));
  if (!wanted.orders().empty() || !wanted.without_synergies().empty())
    return refuse(": a run's deck has no orders, and keeps its synergies");
  const int places = BoardPlaces(rules, view);
  if (catalog::PlacementCount(wanted) > places)
    return refuse(": level ", view.level(), " has ", places, " places");
  const int slots = ArtifactSlots(rules, view);
  if (wanted.artifacts_size() > slots)
    return refuse(".artifacts: level ", view.level(), " has ", slots, " slots");
  const std::string lacking = Inventory(view).Take(wanted);
  return lacking.empty() ? absl::OkStatus()
                         : refuse(": the run does not own ",
                                  text::Quote(lacking), ", or not so many");
}

void Arrange(Turn& turn, const v1::Deck& wanted) {
  v1::RunView& view = turn.view;
  Inventory left(view);
  left.Take(wanted);
  // The new lists are built outside the view, because `left` points into the
  // view, and `wanted` may be part of it.
  thread_local v1::RunView next;
  next.Clear();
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

bool OwnsEquipment(const v1::RunView& view, const std::string& id) {
  bool worn = false;
  ForEachWornItem(view.deck(),
                  [&](const std::string& own) { worn = worn || own == id; });
  return worn || absl::c_linear_search(view.spare_equipment(), id);
}

}  // namespace lanesim::run
