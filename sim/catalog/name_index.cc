#include "sim/catalog/name_index.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/base/text/unicode.h"
#include "sim/base/text/utf8.h"
#include "sim/catalog/entries.h"
#include "sim/catalog/terms.h"

namespace lanesim::catalog {
namespace {

std::vector<std::string_view> SpellingsOf(const CatalogEntry& entry) {
  std::vector<std::string_view> spellings = {entry.id, entry.name,
                                             entry.name_ko};
  std::erase(spellings, "");
  return spellings;
}

bool IsOfKind(const CatalogEntry& entry, v1::EntryKind kind) {
  return kind == NameIndex::kAnyKind || entry.kind == kind;
}

std::u32string CodePointsOf(std::string_view utf8) {
  std::u32string codes;
  while (!utf8.empty()) {
    const text::Utf8Character next = text::FirstCharacter(utf8);
    codes += next.code;
    utf8.remove_prefix(next.bytes);
  }
  return codes;
}

// A typo is a missing, added or changed letter, or two letters swapped.
bool DifferByOneTypo(std::u32string_view a, std::u32string_view b) {
  if (a.empty() || b.empty()) return false;
  while (!a.empty() && !b.empty() && a.front() == b.front()) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  while (!a.empty() && !b.empty() && a.back() == b.back()) {
    a.remove_suffix(1);
    b.remove_suffix(1);
  }
  return (a.size() <= 1 && b.size() <= 1) ||
         (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

}  // namespace

NameIndex::NameIndex(std::vector<CatalogEntry> entries)
    : entries_(std::move(entries)) {
  fiber::PauseCounter pause(64);
  for (size_t index = 0; index < entries_.size(); ++index, pause.Step()) {
    for (const std::string_view spelling : SpellingsOf(entries_[index])) {
      std::vector<size_t>& called = by_name_[text::FoldName(spelling)];
      if (called.empty() || called.back() != index) called.push_back(index);
    }
  }
}

std::vector<const CatalogEntry*> NameIndex::Matches(
    v1::EntryKind kind, std::string_view name) const {
  const auto found = by_name_.find(text::FoldName(name));
  if (found == by_name_.end()) return {};
  std::vector<const CatalogEntry*> by_id;
  std::vector<const CatalogEntry*> all;
  for (const size_t index : found->second) {
    const CatalogEntry& entry = entries_[index];
    if (!IsOfKind(entry, kind)) continue;
    all.push_back(&entry);
    if (entry.id == name) by_id.push_back(&entry);
  }
  return by_id.empty() ? all : by_id;
}

absl::StatusOr<std::string> NameIndex::FindId(v1::EntryKind kind,
                                              std::string_view name) const {
  std::string as_id = absl::AsciiStrToLower(std::string(name));
  std::vector<std::string> ids;
  for (const CatalogEntry* entry : Matches(kind, name)) {
    if (entry->id == as_id) return as_id;
    ids.push_back(entry->id);
  }
  if (ids.size() == 1) return ids[0];
  if (!ids.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        text::Quote(name), " fits several entries; use one of these ids: ",
        absl::StrJoin(ids, ", ")));
  }
  const std::string unknown =
      absl::StrCat("unknown ", ValueName(kind), " ", text::Quote(name));
  for (const CatalogEntry* other : Matches(kAnyKind, name)) {
    // A person can only have meant an entry that decks or rules can name.
    if (!ActsInBattles(other->kind) || other->kind == v1::ENTRY_KIND_STATUS)
      continue;
    return absl::InvalidArgumentError(
        absl::StrCat(unknown, "; that is the name of the ",
                     ValueName(other->kind), " ", other->id));
  }
  return absl::InvalidArgumentError(unknown + DidYouMean(kind, name));
}

absl::StatusOr<std::vector<CatalogEntry>> NameIndex::Select(
    std::string_view query) const {
  std::vector<const CatalogEntry*> found = Matches(kAnyKind, query);
  if (found.empty()) found = OfKindNamed(query);
  if (found.empty()) {
    const size_t dot = query.find('.');
    // Without a dot, npos + 1 gives 0.
    const std::string_view name = query.substr(dot + 1);
    const auto of_kind = OfKindNamed(query.substr(0, dot));
    if (of_kind.empty()) {
      return absl::InvalidArgumentError(absl::StrCat(
          "unknown entry ", text::Quote(query), DidYouMean(kAnyKind, name)));
    }
    const v1::EntryKind kind = of_kind[0]->kind;
    found = Matches(kind, name);
    if (found.empty()) {
      return absl::InvalidArgumentError(
          absl::StrCat("unknown ", ValueName(kind), " ", text::Quote(name),
                       DidYouMean(kind, name)));
    }
  }
  std::vector<CatalogEntry> selected;
  selected.reserve(found.size());
  for (const CatalogEntry* entry : found) selected.push_back(*entry);
  return selected;
}

bool NameIndex::HasSimilar(v1::EntryKind kind, std::string_view name) const {
  const std::u32string folded = CodePointsOf(text::FoldName(name));
  return std::ranges::any_of(by_name_, [&](const auto& known) {
    return std::ranges::any_of(
               known.second,
               [&](size_t index) { return IsOfKind(entries_[index], kind); }) &&
           DifferByOneTypo(folded, CodePointsOf(known.first));
  });
}

std::vector<const CatalogEntry*> NameIndex::OfKindNamed(
    std::string_view word) const {
  const std::string folded = text::FoldName(word);
  std::vector<const CatalogEntry*> found;
  for (const auto& [kind, list] : kEntryKinds) {
    if (folded != list && folded != ValueName(kind)) continue;
    for (const CatalogEntry& entry : entries_) {
      if (entry.kind == kind) found.push_back(&entry);
    }
  }
  return found;
}

std::string NameIndex::DidYouMean(v1::EntryKind kind,
                                  std::string_view name) const {
  // People shorten long names, which counting edits would miss. So a name that
  // contains `name` is preferred.
  constexpr size_t kShortestPart = 4;
  const std::string part = text::FoldName(name);
  const bool may_be_part = CodePointsOf(part).size() >= kShortestPart;
  std::vector<std::string_view> known;
  std::vector<std::string_view> containing;
  for (const CatalogEntry& entry : entries_) {
    if (!IsOfKind(entry, kind)) continue;
    for (const std::string_view spelling : SpellingsOf(entry)) {
      known.push_back(spelling);
      if (may_be_part &&
          text::FoldName(spelling).find(part) != std::string::npos)
        containing.push_back(spelling);
    }
  }
  return text::DidYouMean(name, containing.empty() ? known : containing);
}

}  // namespace lanesim::catalog
