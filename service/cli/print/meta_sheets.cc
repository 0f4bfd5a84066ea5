#include "service/cli/print/meta_sheets.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"

namespace lanesim::cli {
namespace {

// Fills a sheet one row at a time.
class SheetWriter {
 public:
  // `header` lists the columns' names, with spaces between them. A name that
  // ends in * is an estimate, and stands for three columns: the value and both
  // ends of its interval.
  SheetWriter(const char* name, const char* header, const v1::Stamp& stamp)
      : sheet_{.name = name, .rows = {{}}}, stamp_(stamp) {
    for (absl::string_view column : absl::StrSplit(header, ' ')) {
      const bool estimate = absl::ConsumeSuffix(&column, "*");
      Put(std::string(column));
      if (!estimate) continue;
      Put(absl::StrCat(column, "_low"));
      Put(absl::StrCat(column, "_high"));
    }
    for (const char* column : {"catalog_version", "inputs_digest", "seed"})
      Put(std::string(column));
  }

  void Row(const auto&... cells) {
    sheet_.rows.emplace_back();
    (Put(cells), ...);
    // The letters keep a spreadsheet from reading a digest such as 12e4... as a
    // number.
    Put("v" + stamp_.catalog_version());
    Put("d" + stamp_.inputs_digest());
    Put(absl::StrCat(stamp_.seed()));
  }

  spreadsheet::Sheet Done() && { return std::move(sheet_); }

 private:
  void Put(const std::string& text) { sheet_.rows.back().push_back({text}); }
  void Put(double number) { Put(absl::StrFormat("%.15g", number)); }
  void Put(const v1::Estimate& estimate) {
    Put(estimate.count() == 0 ? "" : absl::StrFormat("%.6f", estimate.value()));
    Put(estimate.has_low() ? absl::StrFormat("%.6f", estimate.low()) : "");
    Put(estimate.has_high() ? absl::StrFormat("%.6f", estimate.high()) : "");
  }

  spreadsheet::Sheet sheet_;
  const v1::Stamp& stamp_;
};

spreadsheet::Sheet EntrySheet(const v1::MetaReport& report) {
  SheetWriter out(
      "entries",
      "kind id name name_ko verdict holders usage win_rate* mean_duration_ms "
      "removal_value* value_over_replacement* q_value",
      report.stamp());
  for (const v1::EntryStats& each : report.entries()) {
    const v1::EntryName& name = each.entry();
    out.Row(name.kind(), name.id(), name.name(), name.name_ko(), each.verdict(),
            each.holders(), each.usage(), each.win_rate(),
            each.has_mean_duration_ms()
                ? absl::StrFormat("%.0f", each.mean_duration_ms())
                : "",
            each.removal_value(), each.value_over_replacement(),
            each.has_q_value() ? absl::StrFormat("%.6f", each.q_value()) : "");
  }
  return std::move(out).Done();
}

spreadsheet::Sheet DaySheet(const v1::MetaReport& report) {
  SheetWriter out("entries_by_day",
                  "first_day last_day kind id holders usage win_rate* "
                  "value_over_replacement*",
                  report.stamp());
  for (const v1::BandReport& band : report.bands()) {
    for (const v1::EntryStats& each : band.entries()) {
      out.Row(band.first_day(), band.last_day(), each.entry().kind(),
              each.entry().id(), each.holders(), each.usage(), each.win_rate(),
              each.value_over_replacement());
    }
  }
  return std::move(out).Done();
}

spreadsheet::Sheet DeckSheet(const v1::MetaReport& report) {
  SheetWriter out("decks",
                  "name day archetype battles wins draws score weighted_score",
                  report.stamp());
  for (const v1::DeckStats& deck : report.decks()) {
    out.Row(deck.name(), deck.day(), deck.archetype(), deck.battles(),
            deck.wins(), deck.draws(), deck.score(), deck.weighted_score());
  }
  return std::move(out).Done();
}

spreadsheet::Sheet MatchupSheet(const v1::MetaReport& report) {
  SheetWriter out("archetypes", "archetype opponent decks score*",
                  report.stamp());
  for (const v1::ArchetypeStats& each : report.archetypes())
    out.Row(each.id(), std::string("all others"), each.decks(), each.score());
  for (const v1::ArchetypeMatchup& each : report.archetype_matchups())
    out.Row(each.archetype(), each.opponent(), each.score().count(),
            each.score());
  return std::move(out).Done();
}

spreadsheet::Sheet CounterSheet(const v1::MetaReport& report) {
  SheetWriter out(
      "counters",
      "against mechanic meant_for kind id gain* gain_over_replacement*",
      report.stamp());
  for (const v1::CounterStats& each : report.ruling().counters()) {
    out.Row(report.ruling().archetype(), each.mechanic(), each.meant_for(),
            each.entry().kind(), each.entry().id(), each.gain(),
            each.gain_over_replacement());
  }
  return std::move(out).Done();
}

spreadsheet::Sheet AbilitySheet(const v1::MetaReport& report) {
  SheetWriter out("abilities", "kind id ability battles share_fired",
                  report.stamp());
  for (const v1::AbilityFiring& each : report.health().abilities())
    out.Row(each.entry().kind(), each.entry().id(), each.ability(),
            each.battles(), each.share());
  return std::move(out).Done();
}

}  // namespace

std::vector<spreadsheet::Sheet> MetaSheets(const v1::MetaReport& report) {
  return {EntrySheet(report),   DaySheet(report),     DeckSheet(report),
          MatchupSheet(report), CounterSheet(report), AbilitySheet(report)};
}

}  // namespace lanesim::cli
