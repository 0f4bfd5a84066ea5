// Words the findings that a meta report opens with.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "sim/base/text/format.h"
#include "sim/meta/report/entry_stats.h"
#include "sim/meta/report/example_finder.h"
#include "sim/meta/report/sections.h"
#include "sim/meta/stats/estimate.h"
#include "sim/meta/stats/format.h"

namespace lanesim::meta {
namespace {

constexpr size_t kStrongest = 3;
constexpr size_t kWeakest = 2;
constexpr int kMaxFindings = kStrongest + kWeakest + 4;
constexpr int64_t kMaxBattlesPerSearch = 2000;
// An ability seldom fires if it does so in less than this share of battles.
constexpr double kSeldom = 0.1;
constexpr size_t kMaxNamedAbilities = 4;

const char* ArchetypeInKorean(const std::string& id) {
  return std::ranges::find(kArchetypes, id, &ArchetypeName::id)->korean;
}

// Adds each kind of finding to a report. After an error it adds no more.
class FindingWriter {
 public:
  FindingWriter(const FollowUpContext& context, int64_t battles,
                v1::MetaReport& report)
      : finder_(context,
                std::min(battles / kMaxFindings, kMaxBattlesPerSearch)),
        report_(report) {}

  absl::Status Write() {
    AddFlaggedEntries("too_strong", 1, kStrongest);
    AddFlaggedEntries("too_weak", -1, kWeakest);
    if (report_.findings().empty()) AddBalanced();
    if (!report_.ruling().archetype().empty()) AddRuling();
    AddMovement();
    AddSeldomFiring();
    AddLeaderAdvantage();
    return status_;
  }

 private:
  void Add(const char* kind, std::string text, std::string text_ko,
           Examples examples) {
    if (examples.ok() && examples->empty()) examples = finder_.AnyBattle();
    status_.Update(examples.status());
    if (!status_.ok()) return;
    v1::Finding& finding = *report_.add_findings();
    finding.set_kind(kind);
    finding.set_text(std::move(text));
    finding.set_text_ko(std::move(text_ko));
    for (v1::Evidence& evidence : *examples) {
      evidence.set_file(absl::StrCat("replay-", report_.findings_size(), "-",
                                     finding.evidence_size() + 1, ".html"));
      *finding.add_evidence() = std::move(evidence);
    }
  }

  void AddFlaggedEntries(const char* verdict, double sign, size_t most) {
    std::vector<const v1::EntryStats*> flagged;
    for (const v1::EntryStats& entry : report_.entries()) {
      if (entry.verdict() == verdict) flagged.push_back(&entry);
    }
    std::ranges::stable_sort(
        flagged, std::greater(), [&](const v1::EntryStats* entry) {
          return sign * entry->value_over_replacement().value();
        });
    flagged.resize(std::min(flagged.size(), most));
    for (const v1::EntryStats* entry : flagged) {
      const v1::Estimate& value = entry->value_over_replacement();
      const v1::EntryName& name = entry->entry();
      Add(verdict,
          absl::Substitute(
              "$0 ($1) is too $2: it is worth $3 points of score "
              "against its peers "
              "(95% interval $4, over $5). $6",
              name.name(), name.kind(), sign > 0 ? "strong" : "weak",
              FormatPoints(value.value()), FormatInterval(value, FormatPoints),
              text::FormatCount(value.count(), "deck"),
              sign > 0 ? "Consider weakening it."
                       : "Consider strengthening it."),
          absl::Substitute("$0: 너무 $1. 동급 대비 가치는 $2%p입니다(95% 구간 "
                           "$3, 덱 $4개). $5 검토하세요.",
                           name.name_ko(), sign > 0 ? "강합니다" : "약합니다",
                           FormatPoints(value.value()),
                           FormatInterval(value, FormatPoints, true),
                           text::FormatInteger(value.count()),
                           sign > 0 ? "하향을" : "상향을"),
          finder_.ForEntry(name, sign));
    }
  }

  void AddBalanced() {
    const auto count = [&](const char* verdict) {
      return std::ranges::count(report_.entries(), verdict,
                                &v1::EntryStats::verdict);
    };
    Add("balanced",
        absl::Substitute("No entry is shown to be too strong or too weak. In "
                         "line: $0. Unclear: $1. "
                         "Too thin to judge: $2.",
                         count("in_line"), count("unclear"), count("thin")),
        absl::Substitute("너무 강하거나 약하다고 확인된 항목이 없습니다. 적정 "
                         "$0개, 불확실 $1개, 표본 부족 $2개입니다.",
                         count("in_line"), count("unclear"), count("thin")),
        finder_.AnyBattle());
  }

  void AddRuling() {
    const v1::Ruling& ruling = report_.ruling();
    const v1::Estimate& score =
        std::ranges::find(report_.archetypes(), ruling.archetype(),
                          &v1::ArchetypeStats::id)
            ->score();
    std::string text = absl::Substitute(
        ruling.rules() ? "The $0 archetype rules: it scores $1 against the "
                         "others (95% interval $2)."
                       : "No archetype rules. The best, $0, scores $1 against "
                         "the others (95% interval $2).",
        ruling.archetype(), FormatPercent(score.value()),
        FormatInterval(score, FormatPercent));
    std::string text_ko = absl::Substitute(
        ruling.rules() ? "$0 덱이 메타를 지배합니다. 다른 유형 상대 승률은 "
                         "$1입니다(95% 구간 $2)."
                       : "메타를 지배하는 유형은 없습니다. 가장 좋은 $0 덱의 "
                         "다른 유형 상대 승률은 $1입니다(95% 구간 $2).",
        ArchetypeInKorean(ruling.archetype()), FormatPercent(score.value()),
        FormatInterval(score, FormatPercent, true));
    if (ruling.rules() && !ruling.counters().empty()) {
      const v1::CounterStats& best = ruling.counters(0);
      const v1::Estimate& gain = best.gain_over_replacement();
      const bool works = !gain.thin() && gain.low() > 0;
      text +=
          works ? absl::Substitute(
                      " The best of the design's counters is $0, at $1 points "
                      "($2).",
                      best.entry().name(), FormatPoints(gain.value()),
                      FormatInterval(gain, FormatPoints))
                : " None of the design's counters is shown to work against it.";
      text_ko += works ? absl::Substitute(
                             " 기획의 카운터 중 최선: $0, $1%p($2).",
                             best.entry().name_ko(), FormatPoints(gain.value()),
                             FormatInterval(gain, FormatPoints, true))
                       : " 효과가 확인된 카운터는 없습니다.";
    }
    Add(ruling.rules() ? "ruling" : "no_ruler", text, text_ko,
        finder_.ForArchetype(ruling.archetype()));
  }

  void AddMovement() {
    const auto& moves = report_.movement().entries();
    const int64_t moved =
        std::ranges::count(moves, true, &v1::EntryMove::moved);
    if (moved == 0) return;
    const v1::EntryMove& move = moves[0];
    Add("moved",
        absl::Substitute("Entries that moved since the last report: $0. $1 "
                         "moved most, by $2 points "
                         "of value over replacement (95% interval $3).",
                         moved, move.entry().name(),
                         FormatPoints(move.change().value()),
                         FormatInterval(move.change(), FormatPoints)),
        absl::Substitute("지난 보고서 이후 $0개 항목이 변했습니다. 가장 큰 "
                         "변화: $1, 동급 대비 가치 $2%p(95% 구간 $3).",
                         moved, move.entry().name_ko(),
                         FormatPoints(move.change().value()),
                         FormatInterval(move.change(), FormatPoints, true)),
        finder_.ForEntry(move.entry(), move.change().value()));
  }

  void AddSeldomFiring() {
    std::vector<const v1::AbilityFiring*> seldom;
    for (const v1::AbilityFiring& ability : report_.health().abilities()) {
      if (!ability.thin() && ability.share() < kSeldom)
        seldom.push_back(&ability);
    }
    if (seldom.empty()) return;
    // Units' abilities with long timers come first, since those have an obvious
    // number to change.
    std::ranges::stable_sort(
        seldom, std::greater(), [](const v1::AbilityFiring* ability) {
          return std::pair(ability->entry().kind() == "unit",
                           ability->every_ms());
        });
    std::vector<std::string> named;
    std::vector<std::string> named_ko;
    for (const v1::AbilityFiring* ability :
         std::span(seldom).first(std::min(seldom.size(), kMaxNamedAbilities))) {
      const std::string rest = absl::StrCat(
          " (", ability->ability(), ", ", FormatPercent(ability->share()), ")");
      named.push_back(ability->entry().name() + rest);
      named_ko.push_back(ability->entry().name_ko() + rest);
    }
    const std::string median =
        text::FormatDuration(report_.health().median_duration_ms(), 2);
    Add("seldom_fires",
        absl::Substitute("The median battle lasts $0. Abilities that fire in "
                         "under a tenth of their "
                         "holders' battles: $1, among them $2.",
                         median, seldom.size(), absl::StrJoin(named, ", ")),
        absl::Substitute("전투 시간의 중앙값은 $0입니다. 보유 덱의 전투 중 10% "
                         "미만에서만 발동하는 능력이 $1개 있습니다: $2.",
                         median, seldom.size(), absl::StrJoin(named_ko, ", ")),
        finder_.ForUnfiredAbility(*seldom.front()));
  }

  void AddLeaderAdvantage() {
    const v1::Estimate& score = report_.health().leader_score();
    if (PValue(score, 0.5, kMinEffect) > kFalseDiscoveryRate) return;
    Add("leader",
        absl::Substitute(
            "Leading matters: the side that leads scores $0 (95% interval $1).",
            FormatPercent(score.value()), FormatInterval(score, FormatPercent)),
        absl::Substitute("선공 여부가 승패에 영향을 줍니다. 선공 측 승률은 "
                         "$0입니다(95% 구간 $1).",
                         FormatPercent(score.value()),
                         FormatInterval(score, FormatPercent, true)),
        finder_.ForLeaderAdvantage(score.value() - 0.5));
  }

  const ExampleFinder finder_;
  v1::MetaReport& report_;
  absl::Status status_;
};

}  // namespace

absl::Status AddFindings(const FollowUpContext& context, int64_t battles,
                         v1::MetaReport& report) {
  return FindingWriter(context, battles, report).Write();
}

}  // namespace lanesim::meta
