#include "service/cli/files/meta_files.h"

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "service/cli/files/input.h"
#include "service/cli/io/output.h"
#include "service/cli/io/write_file.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/meta_sheets.h"
#include "service/pages/replay_page.h"
#include "service/pages/report_page.h"
#include "sim/meta/report.h"
#include "sim/replay/studio.h"
#include "sim/sheets/write.h"
#include "sim/text/grouped.h"
#include "sim/text/json_reader.h"
#include "sim/text/quote.h"

namespace lanesim::cli {
namespace {

// Findings hold the names of entries, which are users' text.
std::string MarkdownText(const std::string& words) {
  constexpr int kLongest = 2000;
  std::string escaped;
  for (const char c : text::Escape(words, kLongest)) {
    if (std::string_view("\\`*_[]<>&|~#!").find(c) != std::string_view::npos)
      escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string MetaSummary(const v1::MetaReport& report, bool korean) {
  std::string page = korean ? "# 메타 보고서\n\n" : "# Meta report\n\n";
  for (const v1::Finding& finding : report.findings()) {
    absl::StrAppend(&page, "- ",
                    MarkdownText(korean ? finding.text_ko() : finding.text()));
    for (const v1::Evidence& evidence : finding.evidence()) {
      absl::StrAppend(
          &page, " [",
          MarkdownText(korean ? evidence.label_ko() : evidence.label()), "](",
          evidence.file(), ")");
    }
    page += "\n";
  }
  const v1::BudgetSplit& split = report.budget();
  absl::StrAppend(
      &page,
      absl::Substitute(
          korean ? "\n덱 $0개(건너뜀 $1개). 전투: 기본 $2회, 대응 비교 $3회, "
                   "후속 $4회. [전체 보고서](index.html)\n\n"
                 : "\nDecks: $0, and $1 skipped. Battles: $2 base, $3 paired "
                   "and $4 follow-up. "
                   "[The whole report](index.html)\n\n",
          text::Grouped(report.ladder().decks()),
          text::Grouped(report.ladder().skipped()),
          text::Grouped(split.base_battles()),
          text::Grouped(split.paired_battles()),
          text::Grouped(split.follow_up_battles())),
      "`", StampText(report.stamp()), "`\n");
  return page;
}

absl::Status WriteEvidence(const v1::MetaReport& report,
                           const replay::Studio& studio,
                           const std::filesystem::path& folder) {
  for (const v1::Finding& finding : report.findings()) {
    for (const v1::Evidence& evidence : finding.evidence()) {
      const auto replay =
          studio.Record(evidence.deck_a(), evidence.deck_b(),
                        report.stamp().rules(), evidence.seed());
      // A battle that is too long to record must not cost the report.
      if (!replay.ok())
        Log(absl::StrCat(evidence.file(), ": ", replay.status().message()));
      absl::Status status = WriteFile(
          folder / evidence.file(),
          replay.ok()
              ? pages::ReplayPage(*replay)
              : "<!DOCTYPE html><p>This battle is too long to record.\n");
      if (!status.ok()) return status;
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status WriteMetaReport(
    const v1::MetaReport& report,
    const std::shared_ptr<const catalog::Catalog>& catalog,
    const std::string& folder, bool korean) {
  const std::filesystem::path out = folder;
  absl::Status status = WriteEvidence(report, replay::Studio(catalog), out);
  if (status.ok()) status = sheets::WriteCsvFolder(MetaSheets(report), folder);
  if (status.ok())
    status = WriteFile(out / "summary.md", MetaSummary(report, korean));
  if (status.ok())
    status = WriteFile(out / "index.html", pages::ReportPage(report, korean));
  if (status.ok())
    status = WriteFile(out / "report.json", MessageJson(report) + "\n");
  return status;
}

absl::StatusOr<v1::MetaReport> ReadPreviousReport(const std::string& path) {
  std::error_code reported_by_the_read;
  const absl::StatusOr<Input> input =
      ReadInput(std::filesystem::is_directory(path, reported_by_the_read)
                    ? path + "/report.json"
                    : path,
                kMaxDecksText);
  if (!input.ok()) return input.status();
  v1::MetaReport report;
  absl::Status read = text::ReadJson(input->text, input->name, report);
  // The version comes first in the file, before any field that is not known.
  if (report.format_version() > meta::kReportFormat) {
    return absl::InvalidArgumentError(
        absl::StrCat(text::Escape(input->name), ": format ",
                     report.format_version(), " needs a newer lanesim"));
  }
  if (!read.ok()) return read;
  if (report.format_version() == 0)
    return absl::InvalidArgumentError(text::Escape(input->name) +
                                      ": is not a meta report");
  report.clear_decks();
  report.clear_bands();
  report.clear_findings();
  report.clear_movement();
  return report;
}

std::string StampText(const v1::Stamp& stamp) {
  return absl::StrCat("catalog ", stamp.catalog_version(), ", inputs ",
                      stamp.inputs_digest(), ", seed ", stamp.seed());
}

}  // namespace lanesim::cli
