#include "sim/meta/deck_change.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "sim/catalog/placements.h"
#include "sim/engine/limits.h"

namespace lanesim::meta {
namespace {

// Returns the level of a perk that a deck holds already, once it has also taken
// the place of another. The same picks would have raised its level.
int32_t MergedLevel(int32_t held, int32_t replaced) {
  return std::min(std::max(held, 1) + std::max(replaced, 1),
                  engine::kMaxPerkLevel);
}

void RemovePlacement(v1::Deck& deck, int number) {
  for (auto* lane : catalog::LanesOf(deck)) {
    if (number < lane->size()) {
      lane->DeleteSubrange(number, 1);
      return;
    }
    number -= lane->size();
  }
}

void RemoveEntry(const catalog::CatalogEntry& entry, int position,
                 v1::Deck& deck) {
  switch (entry.kind) {
    case v1::ENTRY_KIND_UNIT:
      RemovePlacement(deck, position);
      return;
    case v1::ENTRY_KIND_EQUIPMENT:
      catalog::SlotFor(entry.As<v1::Equipment>(),
                       catalog::PlacementAt(deck, position))
          .clear();
      return;
    case v1::ENTRY_KIND_ARTIFACT:
      deck.mutable_artifacts()->DeleteSubrange(position, 1);
      return;
    case v1::ENTRY_KIND_PERK:
      deck.mutable_perks()->DeleteSubrange(position, 1);
      return;
    case v1::ENTRY_KIND_ORDER:
      deck.mutable_orders()->DeleteSubrange(position, 1);
      return;
    default:
      deck.add_without_synergies(entry.id);
  }
}

void PutEntry(const catalog::CatalogEntry& entry, int position,
              v1::Deck& deck) {
  if (entry.kind == v1::ENTRY_KIND_ARTIFACT) {
    if (position == deck.artifacts_size()) deck.add_artifacts();
    deck.set_artifacts(position, entry.id);
  } else if (entry.kind == v1::ENTRY_KIND_PERK) {
    auto& perks = *deck.mutable_perks();
    const auto held = std::ranges::find(perks, entry.id, &v1::DeckPerk::perk);
    if (held == perks.end()) {
      perks[position].set_perk(entry.id);
    } else {
      held->set_level(MergedLevel(held->level(), perks[position].level()));
      perks.DeleteSubrange(position, 1);
    }
  } else if (v1::Placement& placement = catalog::PlacementAt(deck, position);
             entry.kind == v1::ENTRY_KIND_UNIT) {
    placement.clear_custom();
    placement.set_unit(entry.id);
  } else {
    catalog::SlotFor(entry.As<v1::Equipment>(), placement) = entry.id;
  }
}

// Erases an element from an array that has `count` of them in use.
void EraseAt(int position, auto& list, int& count) {
  std::shift_left(list.begin() + position, list.begin() + count--, 1);
}

int32_t& EngineSlotFor(const catalog::CatalogEntry& item,
                       engine::Placement& holder) {
  return holder.equipment[catalog::SlotIndexOf(item.As<v1::Equipment>())];
}

void RemoveEntry(const catalog::CatalogEntry& entry, int position,
                 engine::Deck& deck) {
  switch (entry.kind) {
    case v1::ENTRY_KIND_UNIT:
      EraseAt(position, deck.placements, deck.placement_count);
      return;
    case v1::ENTRY_KIND_EQUIPMENT:
      EngineSlotFor(entry, deck.placements[position]) = engine::kNone;
      return;
    case v1::ENTRY_KIND_ARTIFACT:
      EraseAt(position, deck.artifacts, deck.artifact_count);
      return;
    case v1::ENTRY_KIND_PERK:
      EraseAt(position, deck.perks, deck.perk_count);
      return;
    case v1::ENTRY_KIND_ORDER:
      EraseAt(position, deck.orders, deck.order_count);
      return;
    default:
      deck.without_synergies |= uint64_t{1} << entry.index;
  }
}

void PutEntry(const catalog::CatalogEntry& entry, int position,
              engine::Deck& deck) {
  if (entry.kind == v1::ENTRY_KIND_ARTIFACT) {
    deck.artifact_count = std::max(deck.artifact_count, position + 1);
    deck.artifacts[position] = entry.index;
  } else if (entry.kind == v1::ENTRY_KIND_PERK) {
    const auto perks = std::span(deck.perks).first(deck.perk_count);
    const auto held =
        std::ranges::find(perks, entry.index, &engine::DeckPerk::perk);
    if (held == perks.end()) {
      perks[position].perk = entry.index;
    } else {
      held->level = MergedLevel(held->level, perks[position].level);
      EraseAt(position, deck.perks, deck.perk_count);
    }
  } else if (entry.kind == v1::ENTRY_KIND_UNIT) {
    deck.placements[position].unit = entry.index;
  } else {
    EngineSlotFor(entry, deck.placements[position]) = entry.index;
  }
}

void ApplyChange(const DeckChange& change, auto& deck) {
  if (change.removes) {
    RemoveEntry(*change.entry, change.position, deck);
  } else {
    PutEntry(*change.entry, change.position, deck);
  }
}

}  // namespace

void Apply(const DeckChange& change, v1::Deck& deck) {
  ApplyChange(change, deck);
}

void Apply(const DeckChange& change, engine::Deck& deck) {
  ApplyChange(change, deck);
}

}  // namespace lanesim::meta
