#include "sim/meta/report/finding_list.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/format.h"
#include "sim/meta/report/sections.h"

namespace lanesim::meta {
namespace {

constexpr size_t kMaxNamed = 6;
constexpr int64_t kMaxBattlesPerSearch = 2000;

Words FigureWords(const v1::Estimate& estimate, NumberFormatter format,
                  const Words& unit) {
  return Words{"$0$1 (95% interval $2)", "$0$1(95% 구간 $2)"}.With(
      Untranslated(format(estimate.value())), unit,
      Words{FormatInterval(estimate, format),
            FormatInterval(estimate, format, /*korean=*/true)});
}

}  // namespace

Words Untranslated(const std::string& text) { return {text, text}; }

Words CountWords(int64_t count) {
  return Untranslated(text::FormatInteger(count));
}

Words NameWords(const v1::EntryName& name) {
  return {name.name(), name.name_ko()};
}

Words PointsWords(const v1::Estimate& difference) {
  return FigureWords(difference, FormatPoints, {" points", "%p"});
}

Words PercentWords(const v1::Estimate& share) {
  return FigureWords(share, FormatPercent, {});
}

Words ListWords(const std::vector<Words>& items) {
  Words list;
  for (size_t i = 0; i < std::min(items.size(), kMaxNamed); ++i) {
    if (i > 0) list += Untranslated(", ");
    list += items[i];
  }
  if (items.size() > kMaxNamed) {
    list += Words{" and $0 more", " 외 $0개"}.With(
        CountWords(static_cast<int64_t>(items.size() - kMaxNamed)));
  }
  return list;
}

void FindingList::Add(const char* kind, Words words, Examples examples,
                      const std::vector<v1::EntryName>& entries) {
  if (examples.ok() && examples->empty()) examples = finder_.AnyBattle();
  status_.Update(examples.status());
  if (!status_.ok()) return;
  v1::Finding& finding = *report_.add_findings();
  finding.set_kind(kind);
  finding.set_text(std::move(words.english));
  finding.set_text_ko(std::move(words.korean));
  finding.mutable_entries()->Add(
      entries.begin(),
      entries.begin() + std::min(entries.size(), 2 * kMaxNamed));
  for (v1::Evidence& evidence : *examples) {
    evidence.set_file(absl::StrCat("replay-", report_.findings_size(), "-",
                                   finding.evidence_size() + 1, ".html"));
    *finding.add_evidence() = std::move(evidence);
  }
}

absl::Status AddFindings(const FollowUpContext& context, int64_t battles,
                         v1::MetaReport& report) {
  const ExampleFinder finder(
      context,
      std::min(battles / FindingList::kMaxSearches, kMaxBattlesPerSearch));
  FindingList list(finder, report);
  AddEntryFindings(list);
  AddDeckFindings(list);
  AddMovementFinding(list);
  AddHealthFindings(list);
  return list.status();
}

}  // namespace lanesim::meta
