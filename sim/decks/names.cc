#include "sim/decks/names.h"

#include <algorithm>
#include <clocale>
#include <cstddef>
#include <cwctype>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/base/text/utf8.h"
#include "sim/catalog/terms.h"

namespace lanesim::decks {
namespace {

bool IsSpace(char32_t code) {
  return code == ' ' || (code >= '\t' && code <= '\r') || code == 0xA0 ||
         (code >= 0x2000 && code <= 0x200B) || code == 0x202F ||
         code == 0x3000 || code == 0xFEFF;
}

char32_t Lowered(char32_t code) {
  // Names are UTF-8 whatever the user's locale says.
  static const locale_t kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return kUtf8 == nullptr ? std::towlower(code) : towlower_l(code, kUtf8);
}

// Takes letters apart as macOS does, so that both of their spellings agree.
void AppendFolded(char32_t code, std::u32string& out) {
  constexpr std::u32string_view kFromAGrave =
      U"aaaaaaæceeeeiiiiðnooooo÷øuuuuyþy";
  const bool accent = code >= 0x300 && code <= 0x36F;
  if (accent || IsSpace(code) || code == '_' || code == '-') return;
  code = Lowered(code);
  if (code >= U'à' && code <= U'ÿ') {
    out += kFromAGrave[code - U'à'];
  } else if (code == U'‘' || code == U'’') {
    out += U'\'';
  } else if (code >= U'가' && code <= U'힣') {
    // 19 first consonants, by 21 vowels, by 27 last consonants or none.
    const char32_t index = code - U'가';
    out += static_cast<char32_t>(0x1100 + index / (21 * 28));
    out += static_cast<char32_t>(0x1161 + index / 28 % 21);
    if (index % 28 != 0) out += static_cast<char32_t>(0x11A7 + index % 28);
  } else {
    out += code;
  }
}

// Whether a letter is missing, added or changed, or two have swapped places.
bool DifferByOneSlip(std::u32string_view a, std::u32string_view b) {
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

size_t LeadingSpace(std::string_view text) {
  if (text.empty()) return 0;
  const text::Utf8Character first = text::FirstCharacter(text);
  return first.valid && IsSpace(first.code) ? first.bytes : 0;
}

std::u32string FoldName(std::string_view name) {
  std::u32string folded;
  while (!name.empty()) {
    const text::Utf8Character next = text::FirstCharacter(name);
    AppendFolded(next.valid ? next.code : U'\uFFFD', folded);
    name.remove_prefix(next.bytes);
  }
  return folded;
}

std::string DidYouMeanName(std::string_view name,
                           const std::vector<std::string_view>& known) {
  // People shorten long names, which no count of edits sees.
  const std::u32string folded = FoldName(name);
  std::vector<std::string_view> containing;
  for (const std::string_view spelling : known) {
    if (folded.size() >= 4 &&
        FoldName(spelling).find(folded) != std::u32string::npos) {
      containing.push_back(spelling);
    }
  }
  return text::DidYouMean(name, containing.empty() ? known : containing);
}

NameIndex::NameIndex(const v1::Catalog& catalog) {
  const auto add = [this](v1::EntryKind kind, const auto& list) {
    for (const auto& each : list) {
      entries_.push_back({kind, {each.id(), each.name(), each.name_ko()}});
      std::erase(entries_.back().spellings, "");
    }
  };
  add(v1::ENTRY_KIND_UNIT, catalog.units());
  add(v1::ENTRY_KIND_EQUIPMENT, catalog.equipment());
  add(v1::ENTRY_KIND_ARTIFACT, catalog.artifacts());
  add(v1::ENTRY_KIND_SYNERGY, catalog.synergies());
  add(v1::ENTRY_KIND_TERRAIN, catalog.terrain());
  add(v1::ENTRY_KIND_ORDER, catalog.orders());
  add(v1::ENTRY_KIND_PERK, catalog.perks());
  for (size_t index = 0; index < entries_.size(); ++index) {
    for (const std::string_view spelling : entries_[index].spellings) {
      std::vector<size_t>& called = by_name_[FoldName(spelling)];
      if (called.empty() || called.back() != index) called.push_back(index);
    }
  }
}

std::vector<const NameIndex::Entry*> NameIndex::Called(
    std::string_view name) const {
  std::vector<const Entry*> called;
  const auto found = by_name_.find(FoldName(name));
  if (found == by_name_.end()) return called;
  for (const size_t index : found->second) called.push_back(&entries_[index]);
  return called;
}

bool NameIndex::Has(v1::EntryKind kind, std::string_view name) const {
  return std::ranges::count(Called(name), kind, &Entry::kind) > 0;
}

bool NameIndex::HasSimilar(v1::EntryKind kind, std::string_view name) const {
  const std::u32string folded = FoldName(name);
  return std::ranges::any_of(by_name_, [&](const auto& known) {
    return DifferByOneSlip(folded, known.first) &&
           std::ranges::any_of(known.second, [&](size_t index) {
             return entries_[index].kind == kind;
           });
  });
}

absl::StatusOr<std::string> NameIndex::Find(v1::EntryKind kind,
                                            std::string_view name) const {
  std::string as_id = absl::AsciiStrToLower(std::string(name));
  std::vector<std::string> ids;
  for (const Entry* entry : Called(name)) {
    if (entry->kind != kind) continue;
    if (entry->spellings[0] == as_id) return as_id;
    ids.emplace_back(entry->spellings[0]);
  }
  if (ids.size() == 1) return ids[0];
  return absl::InvalidArgumentError(
      ids.empty()
          ? Unknown(kind, name)
          : absl::StrCat(text::Quote(name),
                         " fits several entries; use one of these ids: ",
                         absl::StrJoin(ids, ", ")));
}

std::string NameIndex::Unknown(v1::EntryKind kind,
                               std::string_view name) const {
  const std::string unknown =
      absl::StrCat("unknown ", catalog::KindName(kind), " ", text::Quote(name));
  if (const std::vector<const Entry*> others = Called(name); !others.empty()) {
    return absl::StrCat(unknown, "; that is the name of the ",
                        catalog::KindName(others[0]->kind), " ",
                        std::string(others[0]->spellings[0]));
  }
  std::vector<std::string_view> known;
  for (const Entry& entry : entries_) {
    if (entry.kind != kind) continue;
    known.insert(known.end(), entry.spellings.begin(), entry.spellings.end());
  }
  return unknown + DidYouMeanName(name, known);
}

}  // namespace lanesim::decks
