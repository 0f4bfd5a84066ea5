#include "service/cli/files/meta_files.h"

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "service/cli/files/exploit_files.h"
#include "service/cli/files/table_files.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/markdown.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/meta_sheets.h"
#include "service/pages/caption.h"
#include "service/pages/page.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/meta/refits.h"
#include "sim/replay/replay_recorder.h"

namespace lanesim::cli {
namespace {

// Findings hold the names of entries, which users write, so they are escaped.
std::string FindingMarkdown(const std::string& words) {
  constexpr int kLongest = 2000;
  return MarkdownText(text::Escape(words, kLongest));
}

// Returns the caption for the page of `shown`, which is one of the finding's
// own evidence.
pages::Caption EvidenceCaption(const v1::Finding& finding,
                               const v1::Evidence& shown, bool korean) {
  pages::Caption caption = {
      .finding = korean ? finding.text_ko() : finding.text(),
      .report_address = absl::StrCat(kIndexName, "#findings"),
      .battles = {},
      .marks = {}};
  for (const v1::Evidence& evidence : finding.evidence()) {
    caption.battles.push_back(
        {.label = korean ? evidence.label_ko() : evidence.label(),
         .address = &evidence == &shown ? "" : evidence.file()});
  }
  for (const v1::EntryName& entry : shown.marked()) {
    caption.marks.push_back({.kind = entry.kind(),
                             .id = entry.id(),
                             .name = korean ? entry.name_ko() : entry.name()});
  }
  return caption;
}

std::string ExploitsMarkdown(const v1::ExploitsReport& exploits, bool korean) {
  std::string lines = korean ? "\n## 악용 가능한 덱\n\n" : "\n## Exploits\n\n";
  const char* const mark = korean ? "**신규:** " : "**New:** ";
  for (const v1::Exploit& exploit : exploits.decks()) {
    absl::StrAppend(
        &lines, "- ", exploit.is_new() ? mark : "",
        FindingMarkdown(korean ? exploit.text_ko() : exploit.text()),
        korean ? " [리플레이](" : " [Replay](", exploit.replay().file(), ")\n");
  }
  return lines;
}

// Returns a paragraph on the decks that were refitted, if any were.
std::string RefitsMarkdown(const v1::LaneRefits& refits, bool korean) {
  if (refits.decks() == 0) return "";
  const bool biased = refits.shortened() > 0;
  if (!korean) {
    return absl::StrCat(biased ? "\n**Warning:** the" : "\nThe", " report ",
                        meta::RefitClause(refits), ".\n");
  }
  return absl::Substitute(
      biased ? "\n**경고:** 레인 인원 제한에 맞춰 덱 $0개를 다시 배치했습니다. "
               "그중 $1개는 레인에 다 들어가지 않아 맨 뒤의 기물을 뺐으므로, "
               "수치가 편향되어 있습니다.\n"
             : "\n레인 인원 제한에 맞춰 덱 $0개를 다시 배치했습니다.\n",
      text::FormatInteger(refits.decks()),
      text::FormatInteger(refits.shortened()));
}

}  // namespace

FolderFile BattleFile(const std::string& name, const LinkedBattle& battle,
                      std::shared_ptr<const replay::ReplayRecorder> recorder,
                      pages::ReplayPageOptions options) {
  return {name, [name, battle, recorder = std::move(recorder),
                 options = std::move(options)](const auto& write) {
            const auto replay = recorder->Record(battle.deck_a, battle.deck_b,
                                                 battle.rules, battle.seed);
            if (replay.ok()) return pages::ReplayPage(*replay, options)(write);
            // The report is still written if one battle is too long to record.
            Log(absl::StrCat(name, ": ", replay.status().message()));
            write(options.korean ? kKoreanUnrecordedPage : kUnrecordedPage);
          }};
}

std::string MetaSummary(const v1::MetaReport& report, bool korean) {
  std::string page = korean ? "# 메타 보고서\n\n" : "# Meta report\n\n";
  for (const v1::Finding& finding : report.findings()) {
    absl::StrAppend(
        &page, "- ",
        FindingMarkdown(korean ? finding.text_ko() : finding.text()));
    for (const v1::Evidence& evidence : finding.evidence()) {
      absl::StrAppend(
          &page, " [",
          FindingMarkdown(korean ? evidence.label_ko() : evidence.label()),
          "](", evidence.file(), ")");
    }
    page += "\n";
  }
  if (report.has_exploits())
    page += ExploitsMarkdown(report.exploits(), korean);
  page += RefitsMarkdown(report.stamp().refits(), korean);
  const v1::BudgetSplit& split = report.budget();
  absl::StrAppend(
      &page,
      absl::Substitute(
          korean ? "\n덱 $0개(건너뜀 $1개). 전투: 기본 $2회, 대응 비교 $3회, "
                   "후속 $4회. [전체 보고서](index.html)\n\n"
                 : "\nDecks: $0, and $1 skipped. Battles: $2 base, $3 paired "
                   "and $4 follow-up. "
                   "[The whole report](index.html)\n\n",
          text::FormatInteger(report.ladder().decks()),
          text::FormatInteger(report.ladder().skipped()),
          text::FormatInteger(split.base_battles()),
          text::FormatInteger(split.paired_battles()),
          text::FormatInteger(split.follow_up_battles())),
      "`catalog ", report.stamp().catalog_version(), ", inputs ",
      report.stamp().inputs_digest(), ", seed ", report.stamp().seed(), "`\n");
  return page;
}

std::vector<FolderFile> ReportFiles(const google::protobuf::Message& report,
                                    const std::string& json_name, bool korean) {
  return {{kIndexName, pages::ReportPage(report, korean)},
          {json_name, JsonLine(report)}};
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the list owns it.
}

std::vector<FolderFile> MetaFiles(
    const v1::MetaReport& report,
    const std::shared_ptr<const catalog::Catalog>& catalog, bool korean) {
  std::vector<FolderFile> files =
      FolderFilesOf(FormatTables(MetaSheets(report)));
  const auto recorder = std::make_shared<const replay::ReplayRecorder>(catalog);
  for (const v1::Finding& finding : report.findings()) {
    for (const v1::Evidence& evidence : finding.evidence()) {
      files.push_back(BattleFile(
          evidence.file(),
          {evidence.deck_a(), evidence.deck_b(), report.stamp().rules(),
           evidence.seed()},
          recorder, {korean, EvidenceCaption(finding, evidence, korean)}));
    }
  }
  for (FolderFile& file :
       ExploitReplayFiles(report.exploits(), catalog, korean))
    files.push_back(std::move(file));
  files.push_back({kSummaryName, ContentOf(MetaSummary(report, korean))});
  for (FolderFile& file : ReportFiles(report, kMetaJsonName, korean))
    files.push_back(std::move(file));
  return files;
}

}  // namespace lanesim::cli
