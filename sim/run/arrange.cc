#include "sim/run/arrange.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/placements.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/lane_limit.h"
#include "sim/decks/notation_writer.h"
#include "sim/engine/limits.h"
#include "sim/run/holdings.h"

namespace lanesim::run {
namespace {

bool SameUnit(const v1::Placement& a, const v1::Placement& b) {
  return a.bonus_hp() == b.bonus_hp() && a.bonus_attack() == b.bonus_attack() &&
         StarsOf(a) == StarsOf(b) && a.unit() == b.unit();
}

// Removes the first element that `is_it`. Returns false if there is none.
bool TakeFirst(auto& list, auto is_it) {
  const auto found = std::ranges::find_if(list, is_it);
  if (found == list.end()) return false;
  list.erase(found);
  return true;
}

bool TakeId(ShortList<const std::string*>& list, const std::string& id) {
  return TakeFirst(list, [&](const std::string* own) { return *own == id; });
}

// `described` is the thing as the message shows it.
[[gnu::cold]] absl::Status NotOwned(absl::string_view path,
                                    const std::string& id,
                                    const std::string& described) {
  return text::FieldError(
      v1::REASON_NOT_OWNED, path, id,
      absl::StrCat("the run does not own ", text::Quote(described),
                   ", or not so many"));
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

  // Removes what `deck` uses. Returns an error, with a path within the deck,
  // for the first thing that is missing.
  absl::Status Take(const v1::Deck& deck) {
    constexpr std::array kLanes = {".front[", ".mid[", ".back["};
    for (size_t lane = 0; lane < kLanes.size(); ++lane) {
      const auto& placements = *catalog::LanesOf(deck)[lane];
      for (int i = 0; i < placements.size(); ++i) {
        if (const absl::Status error = Take(placements[i]); !error.ok())
          return text::WithinField(absl::StrCat(kLanes[lane], i, "]"), error);
      }
    }
    for (int i = 0; i < deck.artifacts_size(); ++i) {
      const std::string& id = deck.artifacts(i);
      if (!TakeId(artifacts, id))
        return NotOwned(absl::StrCat(".artifacts[", i, "]"), id, id);
    }
    return absl::OkStatus();
  }

  absl::Status Take(const v1::Placement& unit) {
    constexpr std::array kSlots = {".weapon", ".armor", ".accessory"};
    if (unit.has_custom()) {
      return text::FieldError(v1::REASON_NOT_ALLOWED_IN_RUN, ".custom",
                              unit.custom().name(),
                              "a run has no custom units");
    }
    if (!TakeFirst(units, [&](const v1::Placement* own) {
          return SameUnit(*own, unit);
        }))
      return NotOwned(".unit", unit.unit(), decks::PlacementText(unit));
    for (size_t slot = 0; slot < kSlots.size(); ++slot) {
      const std::string& id = *catalog::SlotsOf(unit)[slot];
      if (!id.empty() && !TakeId(equipment, id))
        return NotOwned(kSlots[slot], id, id);
    }
    return absl::OkStatus();
  }

  ShortList<const v1::Placement*> units;
  ShortList<const std::string*> equipment;
  ShortList<const std::string*> artifacts;
};

}  // namespace

absl::Status CheckDeckLimits(const Rulebook& rules, const v1::RunView& view,
                             const v1::Deck& deck) {
  if (!deck.orders().empty()) {
    return text::FieldError(v1::REASON_NOT_ALLOWED_IN_RUN, ".orders",
                            deck.orders_size(), "a run's deck has no orders");
  }
  if (!deck.without_synergies().empty()) {
    return text::FieldError(v1::REASON_NOT_ALLOWED_IN_RUN, ".without_synergies",
                            deck.without_synergies_size(),
                            "a run's deck keeps its synergies");
  }
  const auto too_low = [&](const char* path, int count, int most,
                           const char* room) {
    return text::FieldError(
        v1::REASON_LEVEL_TOO_LOW, path, count,
        absl::StrCat("level ", view.level(), " has ", most, room));
  };
  const int places = BoardPlaces(rules, view);
  if (catalog::PlacementCount(deck) > places)
    return too_low("", catalog::PlacementCount(deck), places, " places");
  const int slots = ArtifactSlots(rules, view);
  if (deck.artifacts_size() > slots)
    return too_low(".artifacts", deck.artifacts_size(), slots, " slots");
  return absl::OkStatus();
}

absl::Status CheckArrangement(const Rulebook& rules, const v1::RunView& view,
                              const v1::Deck& wanted) {
  const auto check = [&] {
    RETURN_IF_ERROR(catalog::ResolveDeck(rules.catalog(), wanted).status());
    RETURN_IF_ERROR(CheckDeckLimits(rules, view, wanted));
    return Inventory(view).Take(wanted);
  };
  return text::WithinField("choice.deck", check());
}

void Arrange(Turn& turn, const v1::Deck& wanted) {
  v1::RunView& view = turn.view;
  Inventory left(view);
  left.Take(wanted).IgnoreError();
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

void FitToLaneLimit(const Rulebook& rules, v1::RunView& view) {
  const decks::LaneLimit& limit = rules.lane_limit();
  // A deck that no catalog allows is left as it is, for the check to refuse.
  const auto needs_fit = [&](const v1::Deck& deck) {
    return !limit.Allows(deck) &&
           catalog::PlacementCount(deck) <= engine::kMaxPlacements;
  };
  for (v1::MonsterOffer& offer : *view.mutable_monsters()) {
    if (needs_fit(offer.deck())) limit.Fit(*offer.mutable_deck());
  }
  if (!needs_fit(view.deck())) return;
  for (v1::Placement& unit : limit.Fit(*view.mutable_deck())) {
    for (std::string* item : catalog::SlotsOf(unit)) {
      if (!item->empty()) view.add_spare_equipment(std::exchange(*item, ""));
    }
    *view.add_bench() = std::move(unit);
  }
  view.set_unarranged(true);
}

bool OwnsEquipment(const v1::RunView& view, const std::string& id) {
  bool worn = false;
  ForEachWornItem(view.deck(),
                  [&](const std::string& own) { worn = worn || own == id; });
  return worn || absl::c_linear_search(view.spare_equipment(), id);
}

}  // namespace lanesim::run
