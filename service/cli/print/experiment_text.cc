#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <iterator>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "service/cli/print/report_text.h"
#include "service/cli/print/text_table.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/entries.h"
#include "sim/describe/diff.h"
#include "sim/meta/refits.h"
#include "sim/meta/stats/format.h"
#include "sim/meta/what_if/comparisons.h"
#include "sim/meta/what_if/metrics.h"

namespace lanesim::cli {
namespace {

constexpr size_t kListedMovers = 8;
constexpr int kListedReplaced = 3;

std::string SignedPercent(double change) {
  return meta::FormatPoints(change) + "%";
}
std::string PlainFigure(double value) { return absl::StrFormat("%.2f", value); }

meta::NumberFormatter FormatOf(const std::string& metric) {
  const std::string name(absl::StripSuffix(metric, "_change"));
  const bool is_share = meta::MetricNamed(name).is_share;
  if (name != metric) return is_share ? meta::FormatPoints : SignedPercent;
  if (name == "value_over_par") return meta::FormatPoints;
  if (name.ends_with("_time"))
    return [](double ms) { return text::FormatDuration(ms, 2); };
  return is_share ? meta::FormatPercent : PlainFigure;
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

// Names an entry, or one of its abilities if `ability` is not empty.
std::string SubjectLabel(const v1::EntryName& name,
                         const std::string& ability) {
  return absl::StrCat(EntryLabel(name), ability.empty() ? "" : ".",
                      text::Escape(ability));
}

std::string UsualLabel(const v1::Comparison& comparison) {
  return comparison.has_of() ? EntryLabel(comparison.of())
                             : comparison.metric();
}

// Names the figure as a criterion would.
std::string AskedLabel(const v1::Comparison& comparison) {
  std::string label = comparison.metric();
  if (comparison.has_of())
    label += " of " + SubjectLabel(comparison.of(), comparison.ability());
  const std::string days = meta::DaysOf(comparison).ToString();
  return absl::StrCat(label, days.empty() ? "" : " ", days);
}

std::string ComparisonTable(
    const std::string& heading,
    const std::vector<const v1::Comparison*>& comparisons,
    std::string (*label)(const v1::Comparison&) = UsualLabel) {
  std::vector<TextTable::Row> rows;
  for (const v1::Comparison* each : comparisons) {
    const meta::NumberFormatter format = FormatOf(each->metric());
    rows.push_back(
        {label(*each),
         each->has_before() ? format(each->before().value()) : "-",
         format(each->after().value()),
         each->has_change()
             ? meta::FormatWithInterval(each->change(),
                                        FormatOf(each->metric() + "_change"))
             : "-"});
  }
  if (rows.empty()) return "";
  return "\n" + TextTable({{heading, TextTable::kLeft},
                           {"Before"},
                           {"After"},
                           {"Change (95% interval)"}})
                    .Format(rows);
}

std::string LanesNote(const v1::ExperimentReport& report) {
  const auto found = std::ranges::find_if(report.overall(), meta::IsLaneMetric,
                                          &v1::Comparison::metric);
  if (found == report.overall().end()) return "";
  return absl::StrCat("Lanes are those that win most for each top deck, of ",
                      text::FormatInteger(found->before().count()),
                      " before and ",
                      text::FormatInteger(found->after().count()), " after.\n");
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
  for (auto* movers : {&gainers, &losers}) {
    while (movers->size() > kListedMovers) movers->pop_back();
  }
  return ComparisonTable("Gains score", gainers) +
         ComparisonTable("Loses score", losers);
}

// Of a metric that was asked of many entries, this lists the greatest changes.
std::string AskedText(const v1::ExperimentReport& report) {
  std::vector<const v1::Comparison*> listed(report.asked().pointer_begin(),
                                            report.asked().pointer_end());
  std::ranges::stable_sort(listed, std::greater(), [](const auto* each) {
    return std::tuple(!each->after().thin(), !each->has_change(),
                      each->significant(), std::abs(each->change().value()));
  });
  std::map<std::tuple<std::string, int, int>,
           std::vector<const v1::Comparison*>>
      groups;
  for (const v1::Comparison* each : listed) {
    auto& group = groups[{each->metric(), each->first_day(), each->last_day()}];
    if (group.size() < kListedMovers) group.push_back(each);
  }
  listed.clear();
  for (const auto& [key, group] : groups)
    listed.insert(listed.end(), group.begin(), group.end());
  const auto left = report.asked_size() - std::ssize(listed);
  return absl::StrCat(
      ComparisonTable("For the criteria", listed, AskedLabel),
      left == 0 ? ""
                : absl::StrCat("--json and --out have ", left, " more.\n"));
}

std::string TriedSentence(const v1::TriedEntry& tried) {
  const std::string entry = EntryLabel(tried.entry());
  if (tried.decks() == 0)
    return entry + " is new, but no deck had a place for it.\n";
  std::vector<std::string> replaced;
  for (const v1::EntryName& name : tried.replaced()) {
    if (std::ssize(replaced) < kListedReplaced)
      replaced.push_back(text::Escape(name.id()));
  }
  if (const int more = tried.replaced_size() - kListedReplaced; more > 0)
    replaced.push_back(text::FormatCount(more, "other"));
  return absl::StrCat(entry, tried.automatic() ? " is new, so it" : "",
                      " was put into ",
                      text::FormatCount(tried.decks(), "deck"),
                      replaced.empty() ? ", with nothing comparable to replace"
                                       : ", in place of: ",
                      absl::StrJoin(replaced, ", "), ".\n");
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
         absl::StrCat(
             each.has_found() ? meta::FormatWithInterval(
                                    each.found(), FormatOf(each.metric()))
                              : "no data",
             each.has_of() ? " for " + SubjectLabel(each.of(), each.ability())
                           : "")});
  }
  TextTable table({{"Criterion", TextTable::kLeft},
                   {"Is", TextTable::kLeft},
                   {"Found", TextTable::kLeft}});
  return absl::StrCat("\n", table.Format(rows), notes,
                      "\nVerdict: ", report.verdict(), "\n");
}

}  // namespace

std::vector<std::string> CatalogChanges(const v1::Catalog& before,
                                        const v1::Catalog& after, bool korean) {
  std::vector<std::string> lines;
  for (const describe::PatchNote& note : describe::Diff(before, after, korean))
    std::ranges::move(describe::ShortLines(note), std::back_inserter(lines));
  return lines;
}

std::vector<std::string> RefitSentences(const v1::ExperimentReport& report) {
  std::vector<std::string> sentences;
  for (const auto& [arm, stamp] : {std::pair("unchanged", &report.before()),
                                   std::pair("changed", &report.after())}) {
    if (!stamp->has_refits()) continue;
    sentences.push_back(
        absl::StrCat(stamp->refits().shortened() > 0 ? "Warning: the " : "The ",
                     arm, " arm ", meta::RefitClause(stamp->refits()), "."));
  }
  return sentences;
}

std::string ExperimentText(const v1::ExperimentReport& report) {
  std::string output;
  constexpr int kMostChanges = 8;
  const int shown = std::min(report.changes_size(), kMostChanges);
  for (int i = 0; i < shown; ++i)
    absl::StrAppend(&output, text::Escape(report.changes(i)), "\n");
  if (shown < report.changes_size()) {
    absl::StrAppend(
        &output, "... and ",
        text::FormatCount(report.changes_size() - shown, "more change"),
        ", which --json lists.\n");
  }
  for (const v1::TriedEntry& tried : report.tried())
    output += TriedSentence(tried);
  if (output.empty())
    output =
        "Nothing differs between the arms; --changed, --set or --rule gives "
        "the change.\n";
  for (const std::string& sentence : RefitSentences(report))
    absl::StrAppend(&output, sentence, "\n");
  output +=
      report.runs() > 0
          ? text::FormatCount(report.runs(), "whole run") + " in each arm.\n"
          : absl::StrCat(
                text::FormatInteger(report.changed_battles()), " of ",
                text::FormatCount(
                    (report.battles() - report.asked_battles()) / 2, "battle"),
                " changed.\n");
  return absl::StrCat(
      output,
      ComparisonTable("Score of the decks that got",
                      {report.trial_scores().pointer_begin(),
                       report.trial_scores().pointer_end()}),
      ComparisonTable("Overall", {report.overall().pointer_begin(),
                                  report.overall().pointer_end()}),
      LanesNote(report), MoversText(report), AskedText(report),
      CriteriaText(report));
}

}  // namespace lanesim::cli
