#include "sim/meta/subjects.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/catalog/placements.h"
#include "sim/explain/words.h"
#include "sim/text/quote.h"

namespace lanesim::meta {
namespace {

template <typename Message>
const Message& As(const describe::Entry& entry) {
  return static_cast<const Message&>(*entry.message);
}

int SlotOf(const describe::Entry& item) {
  return As<v1::Equipment>(item).slot() - v1::SLOT_WEAPON;
}

constexpr int kNoPeer = std::numeric_limits<int>::max();

int UnitDistance(const v1::Unit& unit, const v1::Unit& peer) {
  if (!peer.playable()) return kNoPeer;
  // A unit's role is its first tag.
  const bool same_role = !unit.tags().empty() && !peer.tags().empty() &&
                         unit.tags(0) == peer.tags(0);
  const int grades = std::abs(unit.grade() - peer.grade());
  if (grades == 0) return same_role ? 0 : 1;
  return same_role ? 1 + grades : kNoPeer;
}

bool HasTimer(const describe::Entry& perk) {
  return !std::ranges::all_of(perk.abilities, &v1::Ability::has_passive);
}

// An entry's peers are those at the least distance.
int PeerDistance(const describe::Entry& entry, const describe::Entry& peer) {
  if (entry.kind != peer.kind || entry.id == peer.id) return kNoPeer;
  switch (entry.kind) {
    case v1::ENTRY_KIND_UNIT:
      return UnitDistance(As<v1::Unit>(entry), As<v1::Unit>(peer));
    case v1::ENTRY_KIND_EQUIPMENT:
      return SlotOf(entry) == SlotOf(peer) &&
                     As<v1::Equipment>(entry).rarity() ==
                         As<v1::Equipment>(peer).rarity()
                 ? 0
                 : kNoPeer;
    case v1::ENTRY_KIND_PERK:
      return As<v1::Perk>(entry).tier() == As<v1::Perk>(peer).tier() &&
                     HasTimer(entry) == HasTimer(peer)
                 ? 0
                 : kNoPeer;
    case v1::ENTRY_KIND_ARTIFACT:
      return As<v1::Artifact>(entry).rarity() == As<v1::Artifact>(peer).rarity()
                 ? 0
                 : kNoPeer;
    default:
      return kNoPeer;
  }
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

}  // namespace

v1::EntryName Subject::Name() const {
  v1::EntryName name;
  name.set_kind(explain::KindName(entry.kind));
  name.set_id(entry.id);
  name.set_name(entry.name.empty() ? entry.id : entry.name);
  name.set_name_ko(entry.name_ko.empty() ? name.name() : entry.name_ko);
  return name;
}

Subjects::Subjects(const v1::Catalog& catalog) {
  for (describe::Entry& entry : describe::Entries(catalog)) {
    if (entry.kind > v1::ENTRY_KIND_PERK ||
        entry.kind == v1::ENTRY_KIND_STATUS ||
        entry.kind == v1::ENTRY_KIND_TERRAIN)
      continue;
    indexes_[{entry.kind, entry.id}] = size();
    subjects_.push_back({std::move(entry)});
  }
  for (Subject& subject : subjects_) {
    int least = kNoPeer - 1;
    for (int other = 0; other < size(); ++other) {
      const int distance = PeerDistance(subject.entry, subjects_[other].entry);
      if (distance < least) subject.peers.clear();
      least = std::min(least, distance);
      if (distance == least) subject.peers.push_back(other);
    }
  }
}

absl::StatusOr<int> Subjects::Find(const std::string& name) const {
  std::vector<describe::Entry> entries;
  entries.reserve(subjects_.size());
  for (const Subject& subject : subjects_) entries.push_back(subject.entry);
  const auto found = describe::Find(entries, name);
  if (!found.ok()) return found.status();
  if (found->size() == 1)
    return IndexOf(found->front().kind, found->front().id);
  return absl::InvalidArgumentError(absl::StrCat(
      text::Quote(name), " fits several entries: ",
      absl::StrJoin(*found, ", ",
                    [](std::string* out, const describe::Entry& entry) {
                      *out += entry.Key();
                    })));
}

std::vector<Holding> Subjects::ListedIn(const v1::Deck& deck) const {
  std::vector<Holding> holdings;
  const auto add = [&](v1::EntryKind kind, const std::string& id,
                       int position) {
    if (!id.empty()) holdings.push_back({IndexOf(kind, id), position});
  };
  for (int number = 0; number < catalog::PlacementCount(deck); ++number) {
    const v1::Placement& placement = catalog::PlacementAt(deck, number);
    add(v1::ENTRY_KIND_UNIT, placement.unit(), number);
    for (const std::string* item : catalog::SlotsOf(placement))
      add(v1::ENTRY_KIND_EQUIPMENT, *item, number);
  }
  for (int i = 0; i < deck.artifacts_size(); ++i)
    add(v1::ENTRY_KIND_ARTIFACT, deck.artifacts(i), i);
  for (int i = 0; i < deck.orders_size(); ++i)
    add(v1::ENTRY_KIND_ORDER, deck.orders(i).order(), i);
  for (int i = 0; i < deck.perks_size(); ++i)
    add(v1::ENTRY_KIND_PERK, deck.perks(i).perk(), i);
  return holdings;
}

v1::Deck Subjects::Without(v1::Deck deck, Holding holding) const {
  const describe::Entry& entry = subjects_[holding.subject].entry;
  switch (entry.kind) {
    case v1::ENTRY_KIND_UNIT:
      RemovePlacement(deck, holding.position);
      break;
    case v1::ENTRY_KIND_EQUIPMENT:
      catalog::SlotsOf(
          catalog::PlacementAt(deck, holding.position))[SlotOf(entry)]
          ->clear();
      break;
    case v1::ENTRY_KIND_ARTIFACT:
      deck.mutable_artifacts()->DeleteSubrange(holding.position, 1);
      break;
    case v1::ENTRY_KIND_PERK:
      deck.mutable_perks()->DeleteSubrange(holding.position, 1);
      break;
    case v1::ENTRY_KIND_ORDER:
      deck.mutable_orders()->DeleteSubrange(holding.position, 1);
      break;
    default:
      deck.add_without_synergies(entry.id);
  }
  return deck;
}

v1::Deck Subjects::With(v1::Deck deck, Holding holding) const {
  const describe::Entry& entry = subjects_[holding.subject].entry;
  if (entry.kind == v1::ENTRY_KIND_ARTIFACT) {
    deck.set_artifacts(holding.position, entry.id);
  } else if (entry.kind == v1::ENTRY_KIND_PERK) {
    auto& perks = *deck.mutable_perks();
    const auto held = std::ranges::find(perks, entry.id, &v1::DeckPerk::perk);
    if (held == perks.end()) {
      perks[holding.position].set_perk(entry.id);
    } else {
      // The same picks would have raised its level.
      held->set_level(std::min(std::max(held->level(), 1) +
                                   std::max(perks[holding.position].level(), 1),
                               engine::kMaxPerkLevel));
      perks.DeleteSubrange(holding.position, 1);
    }
  } else if (v1::Placement& placement =
                 catalog::PlacementAt(deck, holding.position);
             entry.kind == v1::ENTRY_KIND_UNIT) {
    placement.clear_custom();
    placement.set_unit(entry.id);
  } else {
    *catalog::SlotsOf(placement)[SlotOf(entry)] = entry.id;
  }
  return deck;
}

}  // namespace lanesim::meta
