#include "sim/describe/entries.h"

#include <algorithm>
#include <iterator>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/terms.h"
#include "sim/decks/names.h"

namespace lanesim::describe {
namespace {

using ::lanesim::decks::FoldName;

template <typename List>
void AddEntries(v1::EntryKind kind, const List& elements,
                std::vector<Entry>& entries) {
  const std::string list = ListName(kind);
  for (const auto& element : elements) {
    Entry& entry = entries.emplace_back(Entry{
        .kind = kind, .list = list, .id = element.id(), .message = &element});
    if constexpr (requires { element.name(); }) {
      entry.name = element.name();
      entry.name_ko = element.name_ko();
    }
    if constexpr (requires { element.abilities(); }) {
      for (const v1::Ability& ability : element.abilities())
        entry.abilities.push_back(&ability);
    }
  }
}

template <typename Test>
std::vector<Entry> Those(const std::vector<Entry>& entries, const Test& test) {
  std::vector<Entry> those;
  std::ranges::copy_if(entries, std::back_inserter(those), test);
  return those;
}

std::vector<Entry> OfKind(const std::vector<Entry>& entries,
                          const std::string& kind) {
  return Those(entries, [folded = FoldName(kind)](const Entry& entry) {
    return FoldName(entry.list) == folded ||
           FoldName(catalog::KindName(entry.kind)) == folded;
  });
}

std::vector<Entry> Called(const std::vector<Entry>& entries,
                          const std::string& name) {
  std::vector<Entry> by_id =
      Those(entries, [&](const Entry& entry) { return entry.id == name; });
  const std::u32string folded = FoldName(name);
  if (!by_id.empty() || folded.empty()) return by_id;
  return Those(entries, [&](const Entry& entry) {
    return FoldName(entry.id) == folded || FoldName(entry.name) == folded ||
           FoldName(entry.name_ko) == folded;
  });
}

std::string NearestEntry(const std::vector<Entry>& entries,
                         const std::string& name) {
  std::vector<std::string_view> spellings;
  for (const Entry& entry : entries) {
    spellings.insert(spellings.end(), {entry.id, entry.name, entry.name_ko});
  }
  std::erase(spellings, "");
  return decks::DidYouMeanName(name, spellings);
}

}  // namespace

std::string ListName(v1::EntryKind kind) {
  switch (kind) {
    case v1::ENTRY_KIND_EQUIPMENT:
    case v1::ENTRY_KIND_TERRAIN:
      return catalog::KindName(kind);
    case v1::ENTRY_KIND_SYNERGY:
      return "synergies";
    case v1::ENTRY_KIND_STATUS:
      return "statuses";
    default:
      return catalog::KindName(kind) + "s";
  }
}

std::vector<Entry> Entries(const v1::Catalog& catalog) {
  std::vector<Entry> entries;
  AddEntries(v1::ENTRY_KIND_UNIT, catalog.units(), entries);
  AddEntries(v1::ENTRY_KIND_EQUIPMENT, catalog.equipment(), entries);
  AddEntries(v1::ENTRY_KIND_ARTIFACT, catalog.artifacts(), entries);
  AddEntries(v1::ENTRY_KIND_SYNERGY, catalog.synergies(), entries);
  AddEntries(v1::ENTRY_KIND_TERRAIN, catalog.terrain(), entries);
  AddEntries(v1::ENTRY_KIND_STATUS, catalog.statuses(), entries);
  AddEntries(v1::ENTRY_KIND_ORDER, catalog.orders(), entries);
  AddEntries(v1::ENTRY_KIND_PERK, catalog.perks(), entries);
  AddEntries(v1::ENTRY_KIND_MONSTER, catalog.monsters(), entries);
  AddEntries(v1::ENTRY_KIND_STAGE, catalog.stages(), entries);
  AddEntries(v1::ENTRY_KIND_QUEST, catalog.quests(), entries);
  AddEntries(v1::ENTRY_KIND_UPGRADE, catalog.upgrades(), entries);
  return entries;
}

absl::StatusOr<std::vector<Entry>> Find(const std::vector<Entry>& entries,
                                        const std::string& name) {
  std::vector<Entry> found = Called(entries, name);
  if (found.empty()) found = OfKind(entries, name);
  if (!found.empty()) return found;

  const size_t dot = name.find('.');
  const std::string rest = name.substr(dot + 1);
  const std::vector<Entry> of_kind = OfKind(entries, name.substr(0, dot));
  if (of_kind.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "unknown entry ", text::Quote(name), NearestEntry(entries, rest)));
  }
  found = Called(of_kind, rest);
  if (!found.empty()) return found;
  return absl::InvalidArgumentError(
      absl::StrCat("unknown ", catalog::KindName(of_kind[0].kind), " ",
                   text::Quote(rest), NearestEntry(of_kind, rest)));
}

}  // namespace lanesim::describe
