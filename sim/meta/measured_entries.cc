#include "sim/meta/measured_entries.h"

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/placements.h"
#include "sim/catalog/terms.h"
#include "sim/meta/deck_change.h"

namespace lanesim::meta {
namespace {

std::vector<catalog::CatalogEntry> EntriesThatDecksHold(
    const v1::Catalog& catalog) {
  std::vector<catalog::CatalogEntry> entries = catalog::Entries(catalog);
  std::erase_if(entries, [](const catalog::CatalogEntry& entry) {
    return !catalog::ActsInBattles(entry.kind) ||
           entry.kind == v1::ENTRY_KIND_STATUS ||
           entry.kind == v1::ENTRY_KIND_TERRAIN;
  });
  return entries;
}

// Adds to each name that several entries of one kind share the word that
// `word_of` gives for its entry's index, unless that word is empty.
void TellApart(std::vector<v1::EntryName>& names,
               std::string* (v1::EntryName::*field)(),
               absl::FunctionRef<std::string(size_t)> word_of) {
  absl::flat_hash_map<std::pair<std::string, std::string>, int> uses;
  for (v1::EntryName& name : names) ++uses[{name.kind(), *(name.*field)()}];
  for (size_t i = 0; i < names.size(); ++i) {
    std::string& text = *(names[i].*field)();
    if (uses[{names[i].kind(), text}] > 1 && !word_of(i).empty())
      absl::StrAppend(&text, " (", word_of(i), ")");
  }
}

}  // namespace

std::vector<v1::EntryName> ReportedNames(
    const std::vector<catalog::CatalogEntry>& entries) {
  std::vector<v1::EntryName> names;
  for (const catalog::CatalogEntry& entry : entries) {
    fiber::MayPause();
    v1::EntryName& name = names.emplace_back();
    name.set_kind(catalog::ValueName(entry.kind));
    name.set_id(entry.id);
    name.set_name(entry.name.empty() ? entry.id : entry.name);
    name.set_name_ko(entry.name_ko.empty() ? name.name() : entry.name_ko);
  }
  TellApart(names, &v1::EntryName::mutable_name,
            [&](size_t i) { return RankNameOf(entries[i]).name; });
  TellApart(names, &v1::EntryName::mutable_name_ko,
            [&](size_t i) { return RankNameOf(entries[i]).name_ko; });
  for (const auto field :
       {&v1::EntryName::mutable_name, &v1::EntryName::mutable_name_ko})
    TellApart(names, field, [&](size_t i) { return entries[i].id; });
  return names;
}

MeasuredEntries::MeasuredEntries(const v1::Catalog& catalog)
    : names_(EntriesThatDecksHold(catalog)),
      reported_(ReportedNames(names_.entries())),
      peers_(FindPeers(names_.entries())),
      scales_(FindScales(names_.entries())),
      scale_numbers_(peers_.size()) {
  for (int number = 0; const Scale& scale : scales_) {
    for (const int index : scale.entries) scale_numbers_[index] = number;
    ++number;
  }
  for (int index = 0; const catalog::CatalogEntry& entry : names_.entries())
    indexes_[{entry.kind, entry.id}] = index++;
  for (const v1::Synergy& synergy : catalog.synergies())
    synergies_.push_back(IndexOf(v1::ENTRY_KIND_SYNERGY, synergy.id()));
}

absl::StatusOr<int> MeasuredEntries::Find(const std::string& name) const {
  ASSIGN_OR_RETURN(const auto found, names_.Select(name));
  if (found.size() == 1) return IndexOf(found.front().kind, found.front().id);
  return absl::InvalidArgumentError(absl::StrCat(
      text::Quote(name), " fits several entries: ",
      absl::StrJoin(found, ", ",
                    [](std::string* out, const catalog::CatalogEntry& entry) {
                      *out += entry.Key();
                    })));
}

std::vector<Holding> MeasuredEntries::ListedIn(const v1::Deck& deck) const {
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

std::vector<Holding> MeasuredEntries::HeldBy(const v1::Deck& deck,
                                             const DeckProfile& profile) const {
  std::vector<Holding> holdings = ListedIn(deck);
  for (const int synergy : profile.synergies)
    holdings.push_back({synergies_[synergy]});
  return holdings;
}

v1::Deck MeasuredEntries::Without(v1::Deck deck, Holding holding) const {
  Apply({&(*this)[holding.entry_index], holding.position, /*removes=*/true},
        deck);
  return deck;
}

v1::Deck MeasuredEntries::With(v1::Deck deck, Holding holding) const {
  Apply({&(*this)[holding.entry_index], holding.position}, deck);
  return deck;
}

}  // namespace lanesim::meta
