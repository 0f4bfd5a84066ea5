// Words the findings about single entries and about pairs.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <iterator>
#include <span>
#include <string>
#include <vector>

#include "sim/base/text/format.h"
#include "sim/meta/report/finding_list.h"

namespace lanesim::meta {
namespace {

// This many entries or pairs of each sort get a finding of their own.
constexpr size_t kStrongest = 3;
constexpr size_t kWeakest = 2;
constexpr size_t kBestPairs = 2;

// A thin entry is named if its whole interval is this far from par.
constexpr double kStriking = 0.05;

using EntryList = std::span<const v1::EntryStats* const>;

// Returns the entries with that verdict, with the furthest from par first.
std::vector<const v1::EntryStats*> WithVerdict(const v1::MetaReport& report,
                                               const char* verdict) {
  std::vector<const v1::EntryStats*> entries;
  for (const v1::EntryStats& entry : report.entries()) {
    if (entry.verdict() == verdict) entries.push_back(&entry);
  }
  std::ranges::stable_sort(entries, std::greater(),
                           [](const v1::EntryStats* entry) {
                             return std::abs(entry->value_over_par().value());
                           });
  return entries;
}

// Returns the entries' names as a list in words, and adds them to `names`.
Words Named(EntryList entries, std::vector<v1::EntryName>& names) {
  std::vector<Words> items;
  for (const v1::EntryStats* entry : entries)
    items.push_back(NameWords(names.emplace_back(entry->entry())));
  return ListWords(items);
}

// Adds a finding for each of the first `most` entries, and returns the rest.
EntryList AddFlagged(EntryList entries, size_t most, FindingList& list) {
  for (; most > 0 && !entries.empty(); --most, entries = entries.subspan(1)) {
    const v1::EntryStats& entry = *entries.front();
    const v1::Estimate& value = entry.value_over_par();
    const Words sentence =
        value.value() > 0
            ? Words{"$0 ($1) is too strong: it is $2 from par, over $3. "
                    "Consider weakening it.",
                    "$0: 너무 강합니다. 기준 대비 가치는 $2입니다($3). 하향을 "
                    "검토하세요."}
            : Words{"$0 ($1) is too weak: it is $2 from par, over $3. "
                    "Consider strengthening it.",
                    "$0: 너무 약합니다. 기준 대비 가치는 $2입니다($3). 상향을 "
                    "검토하세요."};
    list.Add(
        entry.verdict().c_str(),
        sentence.With(NameWords(entry.entry()),
                      Untranslated(entry.entry().kind()), PointsWords(value),
                      Words{text::FormatCount(value.count(), "deck"),
                            "덱 " + text::FormatInteger(value.count()) + "개"}),
        list.finder().ForEntry(entry, value.value()), {entry.entry()});
  }
  return entries;
}

void AddMoreFlagged(EntryList strong, EntryList weak, FindingList& list) {
  if (strong.empty() && weak.empty()) return;
  Words words = Words{"Further entries that are flagged: $0.",
                      "판정을 받은 항목이 $0개 더 있습니다."}
                    .With(CountWords(std::ssize(strong) + std::ssize(weak)));
  std::vector<v1::EntryName> names;
  if (!strong.empty())
    words +=
        Words{" Too strong: $0.", " 너무 강함: $0."}.With(Named(strong, names));
  if (!weak.empty())
    words +=
        Words{" Too weak: $0.", " 너무 약함: $0."}.With(Named(weak, names));
  const v1::EntryStats& first = *(strong.empty() ? weak : strong).front();
  list.Add("more", words,
           list.finder().ForEntry(first, first.value_over_par().value()),
           names);
}

void AddBalanced(FindingList& list) {
  const auto count = [&](const char* verdict) {
    return CountWords(std::ssize(WithVerdict(list.report(), verdict)));
  };
  list.Add("balanced",
           Words{"No entry is shown to be too strong or too weak. In line: $0. "
                 "Unclear: $1. Too thin to judge: $2.",
                 "너무 강하거나 약하다고 확인된 항목이 없습니다. 적정 $0개, "
                 "불확실 $1개, 표본 부족 $2개입니다."}
               .With(count("in_line"), count("unclear"), count("thin")),
           list.finder().AnyBattle());
}

// Names the entries that cannot be judged, but whose few holders all say the
// same. Such an entry may also be what makes the rest of the report odd.
void AddStrikingThin(FindingList& list) {
  auto striking = WithVerdict(list.report(), "thin");
  std::erase_if(striking, [](const v1::EntryStats* entry) {
    const v1::Estimate& value = entry->value_over_par();
    const double far = kStriking + entry->par_sway();
    return value.low() <= far && value.high() >= -far;
  });
  if (striking.empty()) return;
  std::vector<v1::EntryName> names;
  const Words words =
      Words{
          "Too few players hold these for a verdict, but they look far from "
          "par: $0.",
          "보유한 플레이어가 적어 판정할 수 없지만, 기준에서 크게 벗어나 "
          "보이는 항목: $0."}
          .With(Named(striking, names));
  const v1::EntryStats& first = *striking.front();
  list.Add("thin", words,
           list.finder().ForEntry(first, first.value_over_par().value()),
           names);
}

void AddUseless(FindingList& list) {
  const auto useless = WithVerdict(list.report(), "useless");
  if (useless.empty()) return;
  std::vector<v1::EntryName> names;
  const Words words =
      Words{"Useless, since taking one out changes next to no result: $0.",
            "빼도 승패가 거의 바뀌지 않는 무의미한 항목: $0."}
          .With(Named(useless, names));
  list.Add("useless", words, list.finder().ForEntry(*useless.front(), 0),
           names);
}

void AddPairFindings(FindingList& list) {
  // The significant pairs come first.
  const auto& pairs = list.report().pairs();
  const auto found =
      std::ranges::count(pairs, true, &v1::PairStats::significant);
  const int shown = std::min<int>(found, kBestPairs);
  for (int i = 0; i < shown; ++i) {
    const v1::PairStats& pair = pairs[i];
    Words words = Words{"$0 and $1 are worth more together than apart, by $2.",
                        "$0 + $1: 함께 쓰면 따로 쓸 때보다 $2만큼 더 강합니다."}
                      .With(NameWords(pair.first()), NameWords(pair.second()),
                            PointsWords(pair.extra_value()));
    if (i == shown - 1 && found > shown) {
      words +=
          Words{" Further such pairs: $0.", " 이런 조합이 $0개 더 있습니다."}
              .With(CountWords(found - shown));
    }
    list.Add("pair", words, list.finder().ForPair(pair),
             {pair.first(), pair.second()});
  }
}

}  // namespace

void AddEntryFindings(FindingList& list) {
  const auto strong = WithVerdict(list.report(), "too_strong");
  const auto weak = WithVerdict(list.report(), "too_weak");
  const EntryList more_strong = AddFlagged(strong, kStrongest, list);
  const EntryList more_weak = AddFlagged(weak, kWeakest, list);
  AddMoreFlagged(more_strong, more_weak, list);
  if (strong.empty() && weak.empty()) AddBalanced(list);
  AddStrikingThin(list);
  AddUseless(list);
  AddPairFindings(list);
}

void AddMovementFinding(FindingList& list) {
  const auto& moves = list.report().movement().entries();
  if (moves.empty()) return;
  const v1::EntryMove& move = moves[0];
  const v1::Estimate& change =
      move.has_par_change() ? move.par_change() : move.change();
  const v1::EntryStats& entry =
      list.report().entries(list.finder().IndexOfEntry(move.entry()));
  list.Add(
      "moved",
      Words{"Entries that moved since the last report: $0. $1 moved most, "
            "by $2.",
            "지난 보고서 이후 $0개 항목이 변했습니다. 가장 큰 변화: $1, $2."}
          .With(CountWords(moves.size()), NameWords(move.entry()),
                PointsWords(change)),
      list.finder().ForEntry(entry, change.value()), {move.entry()});
}

}  // namespace lanesim::meta
