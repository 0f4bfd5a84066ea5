#include "service/cli/print/tune_text.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "service/cli/print/text_table.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/meta/stats/format.h"
#include "sim/meta/what_if/trial_meter.h"

namespace lanesim::cli {
namespace {

meta::NumberFormatter FormatOfMeasure(const std::string& measure) {
  return measure == "win_rate" ? meta::FormatPercent : meta::FormatPoints;
}

std::string TunedValue(int32_t value, bool scaled) {
  return text::FormatInteger(value) + (scaled ? "%" : "");
}

// Returns the setting as it is typed into a shell.
std::string TypedSetting(const std::string& key, int32_t value) {
  const std::string setting = text::Escape(meta::SettingOf(key, value));
  const char* quote = absl::StrContains(setting, '*') ? "'" : "";
  return absl::StrCat(quote, setting, quote);
}

std::string AxisLabel(const v1::SweepAxis& axis, int32_t value) {
  return absl::StrCat(value == axis.current() ? "today " : "",
                      TunedValue(value, axis.scaled()));
}

// Returns whether the cell has too few battles to tell if it fits.
bool IsUnclear(const v1::SweepCell& cell, double target) {
  return cell.has_estimate() && !cell.fits() &&
         (cell.estimate().thin() || meta::FitsTarget(cell.estimate(), target));
}

std::string SweepCellText(const v1::SweepCell& cell,
                          const v1::SweepReport& report) {
  if (!cell.has_estimate()) return "-";
  return absl::StrCat(
      cell.fits() ? "*" : "", IsUnclear(cell, report.target()) ? "?" : "",
      FormatOfMeasure(report.measure())(cell.estimate().value()));
}

std::string SweepAdvice(const v1::SweepReport& report) {
  const v1::SweepCell& best = report.best();
  if (!best.fits() &&
      std::ranges::any_of(report.cells(), [&](const auto& cell) {
        return IsUnclear(cell, report.target());
      })) {
    return "It is unclear whether any fits. Give it a larger --budget, fewer "
           "--steps or more decks.\n";
  }
  std::string settings;
  for (const auto& [axis, value] :
       {std::pair(&report.rows(), best.row_value()),
        std::pair(&report.columns(), best.column_value())}) {
    if (value != axis->current())
      absl::StrAppend(&settings, " --set ", TypedSetting(axis->key(), value));
  }
  return absl::StrCat(
      best.fits() ? "The smallest change that fits" : "None fits. The nearest",
      " is", settings.empty() ? " no change" : settings, ", at ",
      meta::FormatWithInterval(best.estimate(),
                               FormatOfMeasure(report.measure())),
      ".\n");
}

std::string SweepGrid(const v1::SweepReport& report) {
  std::vector<TextTable::Column> columns = {{""}};
  for (const int32_t value : report.columns().values())
    columns.push_back({AxisLabel(report.columns(), value)});
  std::vector<TextTable::Row> rows;
  for (const v1::SweepCell& cell : report.cells()) {
    if (cell.column_value() == report.columns().values(0))
      rows.emplace_back().push_back(AxisLabel(report.rows(), cell.row_value()));
    rows.back().push_back(SweepCellText(cell, report));
  }
  return TextTable(columns).Format(rows);
}

}  // namespace

std::string TuneText(const v1::TuneReport& report) {
  const meta::NumberFormatter format = FormatOfMeasure(report.measure());
  std::vector<TextTable::Row> rows;
  for (const v1::TuneTrial& trial : report.trials()) {
    rows.push_back({TunedValue(trial.value(), report.scaled()),
                    meta::FormatWithInterval(trial.estimate(), format),
                    trial.value() == report.current() ? "today" : ""});
  }
  const std::string setting = TypedSetting(report.key(), report.best().value());
  const std::string reached =
      meta::FormatWithInterval(report.best().estimate(), format);
  return absl::StrCat(
      TextTable({{"Value"},
                 {report.measure() + " of " + report.entry().id()},
                 {"", TextTable::kLeft}})
          .Format(rows),
      "\n",
      report.found()
          ? absl::StrCat("--set ", setting, " brings it to ", reached, ".\n")
          : absl::StrCat("No value reaches ", format(report.target()), ": ",
                         report.reason(), ". The nearest is ", setting, ", at ",
                         reached, ".\n"),
      report.current_fits()
          ? "Today's value is within the noise of the target already, so these "
            "decks do not show that it needs a change.\n"
          : "");
}

std::string SweepText(const v1::SweepReport& report) {
  const meta::NumberFormatter format = FormatOfMeasure(report.measure());
  return absl::StrCat(
      report.measure(), " of ", report.entry().id(), ", with ",
      text::Escape(report.rows().key()), " down and ",
      text::Escape(report.columns().key()), " across:\n\n", SweepGrid(report),
      "\n* fits the target, ", format(report.target()),
      ". ? has too few battles to tell, and - is refused by the catalog.\n",
      SweepAdvice(report));
}

spreadsheet::Sheet SweepSheet(const v1::SweepReport& report) {
  const auto heading = [](const v1::SweepAxis& axis) {
    return axis.key() + (axis.scaled() ? " (% of today)" : "");
  };
  const auto figure = [](bool present, double number) {
    return present ? absl::StrFormat("%.6f", number) : "";
  };
  const std::string& measure = report.measure();
  spreadsheet::Sheet sheet;
  sheet.name = "sweep";
  sheet.rows.push_back({{heading(report.rows())},
                        {heading(report.columns())},
                        {measure},
                        {measure + "_low"},
                        {measure + "_high"},
                        {"thin"},
                        {"fits"}});
  for (const v1::SweepCell& cell : report.cells()) {
    const v1::Estimate& estimate = cell.estimate();
    sheet.rows.push_back({{absl::StrCat(cell.row_value())},
                          {absl::StrCat(cell.column_value())},
                          {figure(cell.has_estimate(), estimate.value())},
                          {figure(estimate.has_low(), estimate.low())},
                          {figure(estimate.has_high(), estimate.high())},
                          {estimate.thin() ? "1" : "0"},
                          {cell.fits() ? "1" : "0"}});
  }
  return sheet;
}

}  // namespace lanesim::cli
