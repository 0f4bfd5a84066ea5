#include "sim/meta/what_if/tune.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/pattern.h"
#include "sim/meta/report/report.h"
#include "sim/meta/schedule.h"
#include "sim/meta/what_if/trial_meter.h"

namespace lanesim::meta {
namespace {

// A measure this near the target counts as having reached it.
constexpr double kTolerance = 0.005;

absl::StatusOr<std::set<int32_t>> FirstValues(int32_t current,
                                              const TuneGoal& goal) {
  constexpr double kWidest = 8;
  const int32_t from =
      goal.from.value_or(std::min(Multiplied(kWidest, current), 0));
  const int32_t to =
      goal.to.value_or(std::max(Multiplied(kWidest, current), 0));
  if (from > to || (from == to && !(goal.from && goal.to)))
    return NothingToTry(goal.key, current, from, to, "--from and --to");
  std::set<int32_t> values;
  if (!goal.from && !goal.to) {
    for (const double factor :
         {0.0, 0.125, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0, kWidest})
      values.insert(Multiplied(factor, current));
    return values;
  }
  constexpr int64_t kSteps = 8;
  for (int64_t step = 0; step <= kSteps; ++step)
    values.insert(
        static_cast<int32_t>(from + (int64_t{to} - from) * step / kSteps));
  if (current >= from && current <= to) values.insert(current);
  return values;
}

class Tuner {
 public:
  Tuner(const Schedule& schedule, const BatchRunner& runner,
        const TuneGoal& goal, int entry_index)
      : goal_(goal), meter_(schedule, runner, goal.measure, entry_index) {}

  // Plays the value, unless the catalog's check refuses it.
  absl::Status Try(int32_t value) {
    const std::array settings = {SettingOf(goal_.key, value)};
    ASSIGN_OR_RETURN(const auto estimate, meter_.Try(settings));
    if (estimate) trials_[value] = *estimate;
    return absl::OkStatus();
  }

  // Bisects the interval nearest to `current` in which the measure crosses the
  // target, until its ends are adjacent integers.
  absl::Status Bisect(int32_t current) {
    while (const auto crossing = NearestCrossing(current)) {
      const auto [low, high] = *crossing;
      const auto middle = static_cast<int32_t>((int64_t{low} + high) >> 1);
      if (middle == low || Gap(low) == 0 || Gap(high) == 0) break;
      RETURN_IF_ERROR(Try(middle));
      if (!trials_.contains(middle)) break;
    }
    return absl::OkStatus();
  }

  void FillReport(v1::TuneReport& report) const {
    const auto crossing = NearestCrossing(report.current());
    const auto rank = [&](const v1::TuneTrial& trial) {
      const bool at_crossing = crossing && (trial.value() == crossing->first ||
                                            trial.value() == crossing->second);
      return std::tuple(!at_crossing, std::abs(Gap(trial.value())),
                        std::abs(int64_t{trial.value()} - report.current()));
    };
    for (const auto& [value, estimate] : trials_) {
      v1::TuneTrial& trial = *report.add_trials();
      trial.set_value(value);
      *trial.mutable_estimate() = estimate;
    }
    *report.mutable_best() =
        *std::ranges::min_element(report.trials(), {}, rank);
    report.set_battles(meter_.battles());
    report.set_known_battles(meter_.known_battles());
    const v1::Estimate& best = report.best().estimate();
    if (trials_.contains(report.current()))
      report.set_current_fits(
          FitsTarget(trials_.at(report.current()), goal_.target));
    if (best.thin()) {
      report.set_reason("too few players hold the entry to measure it");
      return;
    }
    report.set_found((crossing && FitsTarget(best, goal_.target)) ||
                     std::abs(Gap(report.best().value())) <= kTolerance);
    if (report.found()) return;
    report.set_reason(
        crossing ? absl::StrCat("it jumps over the target between ",
                                crossing->first, " and ", crossing->second)
                 : absl::StrCat("it stays ",
                                best.value() > goal_.target ? "above" : "below",
                                " the target from ", trials_.begin()->first,
                                " to ", trials_.rbegin()->first));
  }

  bool has_trials() const { return !trials_.empty(); }

 private:
  double Gap(int32_t value) const {
    return trials_.at(value).value() - goal_.target;
  }

  std::optional<std::pair<int32_t, int32_t>> NearestCrossing(
      int32_t current) const {
    std::optional<std::pair<int32_t, int32_t>> nearest;
    int64_t least = std::numeric_limits<int64_t>::max();
    for (auto low = trials_.begin();
         low != trials_.end() && std::next(low) != trials_.end(); ++low) {
      const std::pair pair(low->first, std::next(low)->first);
      const int64_t distance = std::abs(
          int64_t{current} - std::clamp(current, pair.first, pair.second));
      if (Gap(pair.first) * Gap(pair.second) > 0 || distance >= least) continue;
      nearest = pair;
      least = distance;
    }
    return nearest;
  }

  const TuneGoal& goal_;
  TrialMeter meter_;
  std::map<int32_t, v1::Estimate> trials_;
};

absl::StatusOr<Schedule> TuneSchedule(const Population& population,
                                      Measure measure, int entry_index) {
  const int64_t share = population.job().budget() / kTuneTrials;
  const Schedule::Scope scope =
      ScopeOfMeasure(population.entries(), measure, entry_index);
  auto schedule = Schedule::Create(population, share, scope);
  if (!schedule.ok() || schedule->main_in_full()) return schedule;
  // A sample needs fewer battles than a small ladder does in full. A very small
  // budget has none to spare.
  auto sample = Schedule::Create(population, share * 2 / 3, scope);
  return sample.ok() ? sample : schedule;
}

}  // namespace

absl::StatusOr<v1::TuneReport> Tune(const Population& population,
                                    const BatchRunner& runner,
                                    const TuneGoal& goal) {
  ASSIGN_OR_RETURN(const int32_t current,
                   CurrentValue(population.catalog().proto(), goal.key));
  ASSIGN_OR_RETURN(const std::set<int32_t> values, FirstValues(current, goal));
  ASSIGN_OR_RETURN(const int entry_index,
                   EntryToMeasure(population.entries(), goal.entry, goal.key));
  ASSIGN_OR_RETURN(const Schedule schedule,
                   TuneSchedule(population, goal.measure, entry_index));

  Tuner tuner(schedule, runner, goal, entry_index);
  for (const int32_t value : values) RETURN_IF_ERROR(tuner.Try(value));
  if (!tuner.has_trials())
    return absl::InvalidArgumentError("the catalog allows no value of " +
                                      text::Quote(goal.key) + " in that range");
  RETURN_IF_ERROR(tuner.Bisect(current));

  v1::TuneReport report;
  report.set_format_version(kReportFormat);
  *report.mutable_stamp() = population.Stamp();
  report.set_key(goal.key);
  report.set_current(current);
  report.set_scaled(catalog::IsPattern(goal.key));
  *report.mutable_entry() = population.entries().NameOf(entry_index);
  report.set_measure(MeasureName(goal.measure));
  report.set_target(goal.target);
  tuner.FillReport(report);
  return report;
}

}  // namespace lanesim::meta
