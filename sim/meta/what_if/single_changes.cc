#include "sim/meta/what_if/single_changes.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/entries.h"
#include "sim/catalog/placements.h"
#include "sim/catalog/terms.h"
#include "sim/decks/notation_writer.h"
#include "sim/engine/limits.h"
#include "sim/meta/scales.h"

namespace lanesim::meta {
namespace {

using catalog::PlacementAt;
using catalog::SlotsOf;
using ChangeGroups = std::vector<ChangeGroup>;

constexpr int kLanes = 3;

v1::Lane LaneAt(size_t index) {
  return static_cast<v1::Lane>(v1::LANE_FRONT + index);
}

std::string LaneWords(size_t index) {
  return absl::StrCat("the ", catalog::ValueName(LaneAt(index)), " lane");
}

// Returns the placement's unit id or custom name, which is numbered as in
// "soldier #2" if the deck has several.
std::string UnitWords(const v1::Deck& deck, int number) {
  const auto name_of = [&](int each) -> std::string {
    const v1::Placement& placement = PlacementAt(deck, each);
    const std::string& name =
        placement.has_custom() ? placement.custom().name() : placement.unit();
    return name.empty() ? decks::kUnnamedCustomUnit : name;
  };
  const std::string name = name_of(number);
  int namesakes = 0;
  int rank = 0;
  for (int each = 0; each < catalog::PlacementCount(deck); ++each) {
    if (name_of(each) == name) ++namesakes;
    if (each == number) rank = namesakes;
  }
  return text::Escape(name) + (namesakes > 1 ? absl::StrCat(" #", rank) : "");
}

// Makes the groups of each kind of change. It holds only references, so each
// group keeps a copy of it.
class ChangeMaker {
 public:
  ChangeMaker(const v1::Deck& deck, const MeasuredEntries& entries)
      : deck_(deck), entries_(entries), units_(catalog::PlacementCount(deck)) {}

  ChangeGroups Moves() const {
    ChangeGroups groups;
    for (int unit = 0; unit < units_; ++unit) {
      // Each lane has one more gap than it has other units.
      groups.push_back(Group(units_ - 1 + kLanes, &ChangeMaker::Move, unit));
      groups.push_back(Group(unit, &ChangeMaker::SwapUnits, unit));
    }
    for (int order = 0; order < deck_.orders_size(); ++order)
      groups.push_back(Group(kLanes, &ChangeMaker::MoveOrder, order));
    return groups;
  }

  ChangeGroups ItemMoves() const {
    ChangeGroups groups;
    for (const Holding holding : entries_.ListedIn(deck_)) {
      if (entries_[holding.entry_index].kind == v1::ENTRY_KIND_EQUIPMENT)
        groups.push_back(Group(units_, &ChangeMaker::MoveItem, holding));
    }
    return groups;
  }

  ChangeGroups Removals(const DeckProfile& profile) const {
    const std::vector<Holding> holdings = entries_.HeldBy(deck_, profile);
    ChangeGroups groups;
    groups.reserve(holdings.size());
    for (const Holding holding : holdings)
      groups.push_back(Group(1, &ChangeMaker::Remove, holding));
    return groups;
  }

  ChangeGroups Trades() const {
    ChangeGroups groups;
    for (const Holding holding : entries_.ListedIn(deck_)) {
      groups.push_back(Group(entries_.PeersOf(holding.entry_index).size(),
                             &ChangeMaker::Trade, holding));
    }
    return groups;
  }

  ChangeGroups Upgrades() const {
    ChangeGroups groups;
    for (int unit = 0; unit < units_; ++unit)
      groups.push_back(Group(1, &ChangeMaker::AddStar, unit));
    for (int perk = 0; perk < deck_.perks_size(); ++perk)
      groups.push_back(Group(1, &ChangeMaker::AddLevel, perk));
    return groups;
  }

  ChangeGroups Additions() const {
    ChangeGroups groups;
    const auto add = [&](const Stock& stock, int place) {
      groups.push_back(
          Group(stock->size(), &ChangeMaker::Fill, Vacancy{stock, place}));
    };
    if (deck_.artifacts_size() < engine::kMaxArtifacts)
      add(StockOf(v1::ENTRY_KIND_ARTIFACT), 0);
    if (deck_.perks_size() < engine::kMaxPerks)
      add(StockOf(v1::ENTRY_KIND_PERK), 0);
    if (units_ < engine::kMaxPlacements) {
      const Stock units = StockOf(v1::ENTRY_KIND_UNIT);
      for (int lane = 0; lane < kLanes; ++lane) add(units, lane);
    }
    for (int slot = 0; slot < engine::kSlotCount; ++slot) {
      const Stock items = StockOf(v1::ENTRY_KIND_EQUIPMENT, slot);
      for (int unit = 0; unit < units_; ++unit) {
        if (SlotsOf(PlacementAt(deck_, unit))[slot]->empty()) add(items, unit);
      }
    }
    return groups;
  }

 private:
  // The indexes of the entries that could fill a vacancy, from the cheapest.
  using Stock = std::shared_ptr<const std::vector<int>>;
  struct Vacancy {
    Stock stock;
    // This is the lane for a unit, and the wearer's number for an item.
    int place;
  };

  // Returns the group whose changes are `make(subject, index)`.
  ChangeGroup Group(size_t size, auto make, auto subject) const {
    return {size, [*this, make, subject = std::move(subject)](size_t index) {
              return (this->*make)(subject, static_cast<int>(index));
            }};
  }

  Stock StockOf(v1::EntryKind kind, int slot = 0) const {
    std::vector<int> stock;
    for (int index = 0; index < entries_.size(); ++index) {
      const catalog::CatalogEntry& entry = entries_[index];
      if (entry.kind == kind &&
          (kind != v1::ENTRY_KIND_UNIT || entry.As<v1::Unit>().playable()) &&
          (kind != v1::ENTRY_KIND_EQUIPMENT ||
           catalog::SlotIndexOf(entry.As<v1::Equipment>()) == slot))
        stock.push_back(index);
    }
    std::ranges::stable_sort(
        stock, {}, [&](int index) { return RankOf(entries_[index]); });
    return std::make_shared<const std::vector<int>>(std::move(stock));
  }

  // Names a copy, as in "boss #2", "boss's dagger_rare" or "perk bramble".
  std::string HoldingWords(Holding holding) const {
    const catalog::CatalogEntry& entry = entries_[holding.entry_index];
    if (entry.kind == v1::ENTRY_KIND_UNIT)
      return UnitWords(deck_, holding.position);
    if (entry.kind == v1::ENTRY_KIND_EQUIPMENT)
      return UnitWords(deck_, holding.position) + "'s " + entry.id;
    return catalog::ValueName(entry.kind) + " " + entry.id;
  }

  SingleChange Move(int unit, int gap) const {
    v1::Deck deck = deck_;
    const auto lanes = catalog::LanesOf(deck);
    const v1::Placement* lifted = &PlacementAt(deck, unit);
    for (auto* lane : lanes) {
      const auto at =
          std::find(lane->pointer_begin(), lane->pointer_end(), lifted);
      if (at == lane->pointer_end()) continue;
      lane->DeleteSubrange(static_cast<int>(at - lane->pointer_begin()), 1);
      break;
    }
    size_t lane = 0;
    while (gap > lanes[lane]->size()) gap -= lanes[lane++]->size() + 1;
    auto& units = *lanes[lane];
    *units.Add() = PlacementAt(deck_, unit);
    std::rotate(units.pointer_begin() + gap, units.pointer_end() - 1,
                units.pointer_end());
    std::string words = absl::StrCat(
        "move ", UnitWords(deck_, unit), " to ",
        units.size() > 1 ? absl::StrCat("place ", gap + 1, " of ") : "",
        LaneWords(lane));
    return {std::move(deck), std::move(words)};
  }

  SingleChange SwapUnits(int unit, int other) const {
    v1::Deck deck = deck_;
    PlacementAt(deck, unit).Swap(&PlacementAt(deck, other));
    return {std::move(deck),
            absl::StrCat("swap the places of ", UnitWords(deck_, other),
                         " and ", UnitWords(deck_, unit))};
  }

  SingleChange MoveOrder(int order, int lane) const {
    v1::Deck deck = deck_;
    deck.mutable_orders(order)->set_lane(LaneAt(lane));
    return {std::move(deck),
            absl::StrCat("give order ", decks::OrderText(deck_.orders(order)),
                         " to ", LaneWords(lane))};
  }

  SingleChange MoveItem(Holding item, int wearer) const {
    v1::Deck deck = deck_;
    const int slot =
        catalog::SlotIndexOf(entries_[item.entry_index].As<v1::Equipment>());
    std::string& from = *SlotsOf(PlacementAt(deck, item.position))[slot];
    from.swap(*SlotsOf(PlacementAt(deck, wearer))[slot]);
    std::string words =
        from.empty() ? absl::StrCat("move ", HoldingWords(item), " to ",
                                    UnitWords(deck_, wearer))
                     : absl::StrCat("swap ", HoldingWords(item), " and ",
                                    UnitWords(deck_, wearer), "'s ", from);
    return {std::move(deck), std::move(words)};
  }

  SingleChange Remove(Holding holding, int /*index*/) const {
    return {entries_.Without(deck_, holding),
            "leave out " + HoldingWords(holding)};
  }

  SingleChange Trade(Holding holding, int peer) const {
    const int entry_index = entries_.PeersOf(holding.entry_index)[peer];
    const catalog::CatalogEntry& entry = entries_[entry_index];
    v1::Deck deck = entries_.With(deck_, {entry_index, holding.position});
    // A perk that the deck already holds gains levels instead.
    const bool merged = deck.perks_size() < deck_.perks_size();
    return {std::move(deck),
            absl::StrCat("replace ", HoldingWords(holding), " with ",
                         merged ? "more levels of " : "", entry.id),
            ChangeCost::kTrade};
  }

  SingleChange AddStar(int unit, int /*index*/) const {
    v1::Deck deck = deck_;
    v1::Placement& placement = PlacementAt(deck, unit);
    const int stars = std::max(placement.stars(), 1) + 1;
    placement.set_stars(stars);
    // A star takes several copies of the unit, so it costs more than one.
    const int price =
        stars + (placement.has_custom()
                     ? 0
                     : RankOf(entries_[entries_.IndexOf(v1::ENTRY_KIND_UNIT,
                                                        placement.unit())]));
    return {
        std::move(deck),
        absl::StrCat("raise ", UnitWords(deck_, unit), " to ", stars, " stars"),
        ChangeCost::kExtra, price};
  }

  SingleChange AddLevel(int perk, int /*index*/) const {
    v1::Deck deck = deck_;
    const std::string& id = deck_.perks(perk).perk();
    const int level = std::max(deck_.perks(perk).level(), 1) + 1;
    deck.mutable_perks(perk)->set_level(level);
    return {std::move(deck),
            absl::StrCat("raise perk ", id, " to level ", level),
            ChangeCost::kExtra,
            RankOf(entries_[entries_.IndexOf(v1::ENTRY_KIND_PERK, id)])};
  }

  SingleChange Fill(const Vacancy& vacancy, int choice) const {
    const int entry_index = (*vacancy.stock)[choice];
    const catalog::CatalogEntry& entry = entries_[entry_index];
    SingleChange change = {deck_, "", ChangeCost::kExtra, RankOf(entry),
                           entry_index};
    if (entry.kind == v1::ENTRY_KIND_UNIT) {
      catalog::LanesOf(change.deck)[vacancy.place]->Add()->set_unit(entry.id);
      change.words = absl::StrCat("add ", entry.id, " at the end of ",
                                  LaneWords(vacancy.place));
    } else if (entry.kind == v1::ENTRY_KIND_EQUIPMENT) {
      change.deck = entries_.With(deck_, {entry_index, vacancy.place});
      change.words = absl::StrCat("put ", entry.id, " on ",
                                  UnitWords(deck_, vacancy.place));
    } else if (entry.kind == v1::ENTRY_KIND_ARTIFACT) {
      change.deck.add_artifacts(entry.id);
      change.words = "add artifact " + entry.id;
    } else {
      change.deck.add_perks()->set_perk(entry.id);
      change.words = "add perk " + entry.id;
    }
    return change;
  }

  const v1::Deck& deck_;
  const MeasuredEntries& entries_;
  int units_;
};

}  // namespace

ChangeGroups ChangesTo(const v1::Deck& deck, const MeasuredEntries& entries) {
  const ChangeMaker maker(deck, entries);
  const std::vector<ChangeGroups> kinds = {
      maker.Moves(),    maker.ItemMoves(), maker.Trades(),
      maker.Upgrades(), maker.Additions(), maker.Removals({})};
  const size_t longest =
      std::ranges::max_element(kinds, {}, &ChangeGroups::size)->size();
  ChangeGroups groups;
  for (size_t turn = 0; turn < longest; ++turn) {
    for (const ChangeGroups& kind : kinds) {
      if (turn < kind.size()) groups.push_back(kind[turn]);
    }
  }
  return groups;
}

ChangeGroups RemovalsFrom(const v1::Deck& deck, const MeasuredEntries& entries,
                          const DeckProfile& profile) {
  return ChangeMaker(deck, entries).Removals(profile);
}

}  // namespace lanesim::meta
