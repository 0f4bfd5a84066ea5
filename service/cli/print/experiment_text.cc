#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "service/cli/print/report_text.h"
#include "service/cli/print/text_table.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/entries.h"
#include "sim/describe/diff.h"
#include "sim/meta/stats/format.h"

namespace lanesim::cli {
namespace {

constexpr size_t kListedMovers = 8;

std::string SignedPercent(double change) {
  return meta::FormatPoints(change) + "%";
}
std::string PlainFigure(double value) { return absl::StrFormat("%.2f", value); }

// Returns whether a metric is an amount and not a share, which its name tells.
bool IsAmount(const std::string& metric) {
  return !absl::StrContains(metric, "score") &&
         !absl::StrContains(metric, "_rate") &&
         !absl::StrContains(metric, "_share");
}

meta::NumberFormatter FormatOf(const std::string& metric) {
  if (metric.ends_with("_change"))
    return IsAmount(metric) ? SignedPercent : meta::FormatPoints;
  if (metric.ends_with("_time"))
    return [](double ms) { return text::FormatDuration(ms, 2); };
  return IsAmount(metric) ? PlainFigure : meta::FormatPercent;
}

std::string EntryLabel(const v1::EntryName& name) {
  // Archetypes and bots are not catalog entries, so their kind is printed as it
  // is.
  v1::EntryKind kind = v1::ENTRY_KIND_UNSPECIFIED;
  const bool is_entry = v1::EntryKind_Parse(
      "ENTRY_KIND_" + absl::AsciiStrToUpper(name.kind()), &kind);
  return text::Escape((is_entry ? catalog::ListName(kind) : name.kind()) + "." +
                      name.id());
}

std::string ComparisonTable(
    const std::string& heading,
    const std::vector<const v1::Comparison*>& comparisons) {
  std::vector<TextTable::Row> rows;
  for (const v1::Comparison* each : comparisons) {
    const meta::NumberFormatter format = FormatOf(each->metric());
    rows.push_back({each->has_of() ? EntryLabel(each->of()) : each->metric(),
                    format(each->before().value()),
                    format(each->after().value()),
                    meta::FormatWithInterval(
                        each->change(), FormatOf(each->metric() + "_change"))});
  }
  if (rows.empty()) return "";
  return "\n" + TextTable({{heading, TextTable::kLeft},
                           {"Before"},
                           {"After"},
                           {"Change (95% interval)"}})
                    .Format(rows);
}

std::string MoversText(const v1::ExperimentReport& report) {
  std::vector<const v1::Comparison*> gainers;
  std::vector<const v1::Comparison*> losers;
  for (const v1::Comparison& each : report.scores()) {
    if (each.significant())
      (each.change().value() > 0 ? gainers : losers).push_back(&each);
  }
  if (gainers.empty() && losers.empty())
    return "\nNobody gains or loses beyond the noise.\n";
  std::ranges::reverse(losers);
  gainers.resize(std::min(gainers.size(), kListedMovers));
  losers.resize(std::min(losers.size(), kListedMovers));
  return ComparisonTable("Gains score", gainers) +
         ComparisonTable("Loses score", losers);
}

// Returns what the table of criteria does not show about one of them.
std::string CriterionNotes(const v1::CriterionResult& result) {
  std::string notes;
  if (result.already_fails()) notes += " Today's game already fails it.";
  if (result.excused())
    notes += " It does not count, as the change does not make it worse.";
  if (result.too_rare() > 0) {
    absl::StrAppend(&notes, " Of ", result.entries(), " entries, ",
                    result.too_rare(),
                    " are too rare to check, and gave no sign of meeting it.");
  }
  return notes.empty() ? ""
                       : absl::StrCat("\n", text::Escape(result.text()), ":",
                                      notes, "\n");
}

std::string CriteriaText(const v1::ExperimentReport& report) {
  if (report.criteria().empty())
    return "\nNo verdict: declare criteria with --criteria.\n";
  std::vector<TextTable::Row> rows;
  std::string notes;
  for (const v1::CriterionResult& each : report.criteria()) {
    notes += CriterionNotes(each);
    rows.push_back(
        {text::Escape(each.text()),
         absl::StrReplaceAll(each.status(), {{"_", " "}}),
         absl::StrCat(each.has_found()
                          ? meta::FormatWithInterval(each.found(),
                                                     FormatOf(each.metric()))
                          : "no data",
                      each.has_of() ? " for " + EntryLabel(each.of()) : "")});
  }
  TextTable table({{"Criterion", TextTable::kLeft},
                   {"Is", TextTable::kLeft},
                   {"Found", TextTable::kLeft}});
  return absl::StrCat("\n", table.Format(rows), notes,
                      "\nVerdict: ", report.verdict(), "\n");
}

}  // namespace

std::vector<std::string> CatalogChanges(const v1::Catalog& before,
                                        const v1::Catalog& after) {
  std::vector<std::string> lines;
  for (const describe::PatchNote& note : describe::Diff(before, after))
    std::ranges::move(describe::ShortLines(note), std::back_inserter(lines));
  return lines;
}

std::string ExperimentText(const v1::ExperimentReport& report) {
  std::string output;
  for (const std::string& change : report.changes())
    absl::StrAppend(&output, text::Escape(change), "\n");
  if (output.empty())
    output =
        "Nothing differs between the arms; --changed, --set or --rule gives "
        "the change.\n";
  output +=
      report.runs() > 0
          ? text::FormatCount(report.runs(), "whole run") + " in each arm.\n"
          : absl::StrCat(text::FormatInteger(report.changed_battles()), " of ",
                         text::FormatCount(report.battles() / 2, "battle"),
                         " changed.\n");
  return absl::StrCat(
      output,
      ComparisonTable("Overall", {report.overall().pointer_begin(),
                                  report.overall().pointer_end()}),
      MoversText(report), CriteriaText(report));
}

}  // namespace lanesim::cli
