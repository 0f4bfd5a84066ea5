#include "sim/meta/what_if/sweep.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/pattern.h"
#include "sim/meta/report/report.h"
#include "sim/meta/schedule.h"
#include "sim/meta/what_if/trial_meter.h"

namespace lanesim::meta {
namespace {

// A wider interval may hold the target only because it holds so much.
constexpr double kWidestFit = 0.1;

// Only the key and the range of `goal` are used.
absl::StatusOr<v1::SweepAxis> AxisOf(const v1::Catalog& catalog,
                                     const TuneGoal& goal, int steps,
                                     const std::string& flags) {
  ASSIGN_OR_RETURN(const int32_t current, CurrentValue(catalog, goal.key));
  const int32_t near = Multiplied(0.25, current);
  const int32_t far = Multiplied(1.75, current);
  const int32_t from = goal.from.value_or(std::min(near, far));
  const int32_t to = goal.to.value_or(std::max(near, far));
  if (from >= to) return NothingToTry(goal.key, current, from, to, flags);
  std::set<int32_t> values;
  const double width = (static_cast<double>(to) - from) / (steps - 1);
  for (int step = 0; step < steps; ++step) {
    const double value = from + step * width;
    // Rounding the range's ends must not put a value just beside today's.
    const bool is_current =
        std::abs(value - current) < 1 && step > 0 && step < steps - 1;
    values.insert(is_current ? current
                             : static_cast<int32_t>(std::lround(value)));
  }
  if (current >= from && current <= to) values.insert(current);
  v1::SweepAxis axis;
  axis.set_key(goal.key);
  axis.set_current(current);
  axis.set_scaled(catalog::IsPattern(goal.key));
  axis.mutable_values()->Add(values.begin(), values.end());
  return axis;
}

// The second key would otherwise undo or multiply what the first one set.
absl::Status CheckKeysAreApart(const v1::Catalog& catalog,
                               const SweepGoal& goal) {
  constexpr auto kNumber = catalog::KeyTarget::kNumber;
  ASSIGN_OR_RETURN(const auto first,
                   catalog::ExpandKey(catalog, goal.rows.key, kNumber));
  ASSIGN_OR_RETURN(const auto second,
                   catalog::ExpandKey(catalog, goal.key, kNumber));
  const auto shared = std::ranges::find_first_of(first, second);
  if (shared == first.end()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(text::Quote(goal.rows.key), " and ", text::Quote(goal.key),
                   " both name ", catalog::FormatKey(catalog, *shared)));
}

// Adds the report's cells, and returns them with the nearest to today's values
// first.
std::vector<v1::SweepCell*> AddCells(v1::SweepReport& report) {
  for (const int32_t row_value : report.rows().values()) {
    for (const int32_t column_value : report.columns().values()) {
      v1::SweepCell& cell = *report.add_cells();
      cell.set_row_value(row_value);
      cell.set_column_value(column_value);
    }
  }
  const auto distance = [](const v1::SweepAxis& axis, double value) {
    return std::abs(value - axis.current()) /
           (static_cast<double>(*axis.values().rbegin()) - axis.values(0));
  };
  auto& cells = *report.mutable_cells();
  std::vector<v1::SweepCell*> in_order(cells.pointer_begin(),
                                       cells.pointer_end());
  std::ranges::stable_sort(in_order, {}, [&](const v1::SweepCell* cell) {
    return distance(report.rows(), cell->row_value()) +
           distance(report.columns(), cell->column_value());
  });
  return in_order;
}

// The first cell's battles choose the sample for all. The best cell is the
// first that fits, or else the nearest to the target.
absl::Status PlayCells(const std::vector<v1::SweepCell*>& cells,
                       TrialMeter& meter, v1::SweepReport& report) {
  const auto gap = [&report](const v1::SweepCell& cell) {
    return cell.fits() ? -1
                       : std::abs(cell.estimate().value() - report.target());
  };
  for (v1::SweepCell* cell : cells) {
    const std::array settings = {
        SettingOf(report.rows().key(), cell->row_value()),
        SettingOf(report.columns().key(), cell->column_value())};
    ASSIGN_OR_RETURN(const auto estimate, meter.Try(settings));
    if (!estimate) continue;
    *cell->mutable_estimate() = *estimate;
    cell->set_fits(FitsTarget(*estimate, report.target()) &&
                   estimate->high() - estimate->low() <= kWidestFit);
    if (!report.has_best() || gap(*cell) < gap(report.best()))
      *report.mutable_best() = *cell;
  }
  report.set_battles(meter.battles());
  report.set_known_battles(meter.known_battles());
  if (report.has_best()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "the catalog allows no pair of values in those ranges");
}

}  // namespace

absl::StatusOr<v1::SweepReport> Sweep(const Population& population,
                                      const BatchRunner& runner,
                                      const SweepGoal& goal) {
  const v1::Catalog& catalog = population.catalog().proto();
  v1::SweepReport report;
  ASSIGN_OR_RETURN(*report.mutable_rows(),
                   AxisOf(catalog, goal.rows, goal.steps, "--from and --to"));
  const TuneGoal columns = {
      .key = goal.key, .entry = "", .from = goal.from, .to = goal.to};
  ASSIGN_OR_RETURN(*report.mutable_columns(),
                   AxisOf(catalog, columns, goal.steps, "--from2 and --to2"));
  RETURN_IF_ERROR(CheckKeysAreApart(catalog, goal));

  const MeasuredEntries& entries = population.entries();
  const bool first_has_entry = EntryToMeasure(entries, "", goal.rows.key).ok();
  ASSIGN_OR_RETURN(const int entry_index,
                   EntryToMeasure(entries, goal.rows.entry,
                                  first_has_entry ? goal.rows.key : goal.key));
  const Measure measure = goal.rows.measure;
  report.set_format_version(kReportFormat);
  *report.mutable_stamp() = population.Stamp();
  *report.mutable_entry() = entries.NameOf(entry_index);
  report.set_measure(MeasureName(measure));
  report.set_target(goal.rows.target);

  const std::vector<v1::SweepCell*> cells = AddCells(report);
  ASSIGN_OR_RETURN(
      const Schedule schedule,
      Schedule::Create(population,
                       population.job().budget() / report.cells_size(),
                       ScopeOfMeasure(entries, measure, entry_index)));
  TrialMeter meter(schedule, runner, measure, entry_index);
  RETURN_IF_ERROR(PlayCells(cells, meter, report));
  return report;
}

}  // namespace lanesim::meta
