#include "service/cli/print/meta_sheets.h"

#include <optional>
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

// Stands for the three columns of the report's stamp.
struct StampColumns {};

// Fills a sheet one row at a time.
class SheetWriter {
 public:
  // `header` lists the columns' names, with spaces between them. A name that
  // ends in * is an estimate, and stands for three columns: the value and both
  // ends of its interval. "STAMP" stands for the stamp's columns.
  SheetWriter(const char* name, const char* header,
              const v1::MetaReport& report)
      : sheet_{.name = name, .rows = {{}}}, stamp_(report.stamp()) {
    for (absl::string_view column : absl::StrSplit(header, ' ')) {
      if (column == "STAMP") {
        for (const char* each : {"catalog_version", "inputs_digest", "seed"})
          Put(std::string(each));
        // A report of lanesim 0.1, which counts no players, has no later
        // column. Its tables must come out as they were, or they would pass for
        // edited.
        if (report.ladder().players() == 0) break;
      } else if (absl::ConsumeSuffix(&column, "*")) {
        for (const char* suffix : {"", "_low", "_high"})
          Put(absl::StrCat(column, suffix));
      } else {
        Put(std::string(column));
      }
    }
  }

  void Row(const auto&... cells) {
    sheet_.rows.emplace_back();
    (Put(cells), ...);
    sheet_.rows.back().resize(sheet_.rows.front().size());
  }

  spreadsheet::Sheet Done() && { return std::move(sheet_); }

 private:
  void Put(const std::string& text) { sheet_.rows.back().push_back({text}); }
  void Put(double number) { Put(absl::StrFormat("%.15g", number)); }
  void Put(std::optional<double> number) {
    Put(number ? absl::StrFormat("%.15g", *number) : "");
  }
  void Put(StampColumns /*unused*/) {
    // The letters keep a spreadsheet from reading a digest such as 12e4... as a
    // number.
    Put("v" + stamp_.catalog_version());
    Put("d" + stamp_.inputs_digest());
    Put(absl::StrCat(stamp_.seed()));
  }
  void Put(const v1::Estimate& estimate) {
    Put(estimate.count() == 0 ? "" : absl::StrFormat("%.6f", estimate.value()));
    Put(estimate.has_low() ? absl::StrFormat("%.6f", estimate.low()) : "");
    Put(estimate.has_high() ? absl::StrFormat("%.6f", estimate.high()) : "");
  }

  spreadsheet::Sheet sheet_;
  const v1::Stamp& stamp_;
};

std::optional<double> IfPresent(bool present, double number) {
  return present ? std::optional(number) : std::nullopt;
}

spreadsheet::Sheet EntrySheet(const v1::MetaReport& report) {
  SheetWriter out(
      "entries",
      "kind id name name_ko verdict holders usage win_rate* mean_duration_ms "
      "removal_value* value_over_replacement* q_value STAMP value_over_par* "
      "scale rank players decisive_share real_pick_rate real_win_rate*",
      report);
  for (const v1::EntryStats& each : report.entries()) {
    const v1::EntryName& name = each.entry();
    out.Row(name.kind(), name.id(), name.name(), name.name_ko(), each.verdict(),
            each.holders(), each.usage(), each.win_rate(),
            each.has_mean_duration_ms()
                ? absl::StrFormat("%.0f", each.mean_duration_ms())
                : "",
            each.removal_value(), each.value_over_replacement(),
            each.has_q_value() ? absl::StrFormat("%.6f", each.q_value()) : "",
            StampColumns(), each.value_over_par(), each.scale(), each.rank(),
            each.players(),
            IfPresent(each.has_decisive_share(), each.decisive_share()),
            IfPresent(each.has_real_pick_rate(), each.real_pick_rate()),
            each.real_win_rate());
  }
  return std::move(out).Done();
}

spreadsheet::Sheet DaySheet(const v1::MetaReport& report) {
  SheetWriter out("entries_by_day",
                  "first_day last_day kind id holders usage win_rate* "
                  "value_over_replacement* STAMP value_over_par*",
                  report);
  for (const v1::BandReport& band : report.bands()) {
    for (const v1::EntryStats& each : band.entries()) {
      out.Row(band.first_day(), band.last_day(), each.entry().kind(),
              each.entry().id(), each.holders(), each.usage(), each.win_rate(),
              each.value_over_replacement(), StampColumns(),
              each.value_over_par());
    }
  }
  return std::move(out).Done();
}

spreadsheet::Sheet DeckSheet(const v1::MetaReport& report) {
  SheetWriter out(
      "decks",
      "name day archetype battles wins draws score weighted_score STAMP",
      report);
  for (const v1::DeckStats& deck : report.decks()) {
    out.Row(deck.name(), deck.day(), deck.archetype(), deck.battles(),
            deck.wins(), deck.draws(),
            IfPresent(deck.has_score(), deck.score()),
            IfPresent(deck.has_weighted_score(), deck.weighted_score()),
            StampColumns());
  }
  return std::move(out).Done();
}

spreadsheet::Sheet MatchupSheet(const v1::MetaReport& report) {
  SheetWriter out("archetypes", "archetype opponent decks score* STAMP",
                  report);
  for (const v1::ArchetypeStats& each : report.archetypes())
    out.Row(each.id(), std::string("all others"), each.decks(), each.score(),
            StampColumns());
  for (const v1::ArchetypeMatchup& each : report.archetype_matchups())
    out.Row(each.archetype(), each.opponent(), each.score().count(),
            each.score(), StampColumns());
  return std::move(out).Done();
}

spreadsheet::Sheet CounterSheet(const v1::MetaReport& report) {
  SheetWriter out(
      "counters",
      "against mechanic meant_for kind id gain* gain_over_replacement* STAMP",
      report);
  for (const v1::CounterStats& each : report.ruling().counters()) {
    out.Row(report.ruling().archetype(), each.mechanic(), each.meant_for(),
            each.entry().kind(), each.entry().id(), each.gain(),
            each.gain_over_replacement(), StampColumns());
  }
  return std::move(out).Done();
}

spreadsheet::Sheet AbilitySheet(const v1::MetaReport& report) {
  SheetWriter out("abilities", "kind id ability battles share_fired STAMP",
                  report);
  for (const v1::AbilityFiring& each : report.health().abilities())
    out.Row(each.entry().kind(), each.entry().id(), each.ability(),
            each.battles(), each.share(), StampColumns());
  return std::move(out).Done();
}

}  // namespace

std::vector<spreadsheet::Sheet> MetaSheets(const v1::MetaReport& report) {
  return {EntrySheet(report),   DaySheet(report),     DeckSheet(report),
          MatchupSheet(report), CounterSheet(report), AbilitySheet(report)};
}

}  // namespace lanesim::cli
