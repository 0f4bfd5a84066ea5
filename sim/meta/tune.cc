#include "sim/meta/tune.h"

#include <algorithm>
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
#include "sim/catalog/key.h"
#include "sim/catalog/path.h"
#include "sim/catalog/set.h"
#include "sim/meta/entry_stats.h"
#include "sim/meta/figures.h"
#include "sim/meta/report.h"
#include "sim/meta/schedule.h"
#include "sim/meta/survey.h"
#include "sim/text/quote.h"

namespace lanesim::meta {
namespace {

// A value this near the target has reached it.
constexpr double kTolerance = 0.005;

const char* MeasureName(Measure measure) {
  if (measure == Measure::kWinRate) return "win_rate";
  return measure == Measure::kRemoval ? "removal_value"
                                      : "value_over_replacement";
}

absl::StatusOr<int32_t> CurrentValue(const v1::Catalog& catalog,
                                     const std::string& key) {
  const auto path = catalog::ReadKey(catalog, key, catalog::KeyOf::kNumber);
  if (!path.ok()) return path.status();
  const auto& [field, index] = path->back();
  if (field->is_repeated() ||
      field->cpp_type() != google::protobuf::FieldDescriptor::CPPTYPE_INT32)
    return absl::InvalidArgumentError(text::Quote(key) +
                                      " is not a number of the game");
  const google::protobuf::Message& parent = catalog::Parent(catalog, *path);
  return parent.GetReflection()->GetInt32(parent, field);
}

absl::StatusOr<int> SubjectOf(const Subjects& subjects, const TuneGoal& goal) {
  if (!goal.entry.empty()) return subjects.Find(goal.entry);
  const absl::StatusOr<int> owner = subjects.Find(
      goal.key.substr(0, goal.key.find('.', goal.key.find('.') + 1)));
  if (owner.ok()) return *owner;
  return absl::InvalidArgumentError(
      "no deck can hold what " + text::Quote(goal.key) +
      " belongs to; name the entry to measure with --entry");
}

int32_t Times(double factor, int32_t value) {
  constexpr double kMost = std::numeric_limits<int32_t>::max();
  return static_cast<int32_t>(
      std::clamp(std::round(factor * value), -kMost, kMost));
}

absl::StatusOr<std::set<int32_t>> FirstValues(int32_t current,
                                              const TuneGoal& goal) {
  constexpr double kWidest = 8;
  const int32_t from = goal.from.value_or(std::min(Times(kWidest, current), 0));
  const int32_t to = goal.to.value_or(std::max(Times(kWidest, current), 0));
  if (from > to || (from == to && !(goal.from && goal.to))) {
    return absl::InvalidArgumentError(
        absl::StrCat("there is nothing to try from ", from, " to ", to,
                     ", with ", text::Quote(goal.key), " at ", current,
                     "; give a range with --from and --to, the lower first"));
  }
  std::set<int32_t> values;
  if (!goal.from && !goal.to) {
    for (const double factor :
         {0.0, 0.125, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0, kWidest})
      values.insert(Times(factor, current));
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
  Tuner(const Schedule& schedule, const Venue& venue, const TuneGoal& goal,
        int subject)
      : schedule_(schedule), venue_(venue), goal_(goal), subject_(subject) {}

  // Plays the value, unless the catalog's check refuses it.
  absl::Status Try(int32_t value) {
    v1::Catalog changed = venue_.catalog->proto();
    const auto set = catalog::Set(absl::StrCat(goal_.key, "=", value), changed);
    if (!set.ok()) return set.status();
    const auto catalog = catalog::Catalog::Create(std::move(changed));
    if (!catalog.ok()) return absl::OkStatus();
    Venue venue = venue_;
    venue.catalog = *catalog;
    const absl::StatusOr<Counts> counts = Survey(schedule_, venue);
    if (!counts.ok()) return counts.status();
    const auto estimate = Measured(schedule_.population().subjects(), *counts,
                                   goal_.measure, subject_);
    if (!estimate) {
      return absl::InvalidArgumentError(absl::StrCat(
          schedule_.population().subjects()[subject_].entry.Key(), " has no ",
          MeasureName(goal_.measure),
          " on this ladder: no deck that plays holds it, or it has no peers"));
    }
    trials_[value] = *estimate;
    return absl::OkStatus();
  }

  // Halves the crossing that is nearest to `current`, down to neighbours.
  absl::Status Narrow(int32_t current) {
    while (const auto crossing = NearestCrossing(current)) {
      const auto [low, high] = *crossing;
      const auto middle = static_cast<int32_t>((int64_t{low} + high) >> 1);
      if (middle == low || Miss(low) == 0 || Miss(high) == 0) break;
      if (absl::Status status = Try(middle); !status.ok()) return status;
      if (!trials_.contains(middle)) break;
    }
    return absl::OkStatus();
  }

  void Conclude(v1::TuneReport& report) const {
    const auto crossing = NearestCrossing(report.current());
    const auto rank = [&](const v1::TuneTrial& trial) {
      const bool at_crossing = crossing && (trial.value() == crossing->first ||
                                            trial.value() == crossing->second);
      return std::tuple(!at_crossing, std::abs(Miss(trial.value())),
                        std::abs(int64_t{trial.value()} - report.current()));
    };
    for (const auto& [value, estimate] : trials_) {
      v1::TuneTrial& trial = *report.add_trials();
      trial.set_value(value);
      *trial.mutable_estimate() = estimate;
    }
    *report.mutable_best() =
        *std::ranges::min_element(report.trials(), {}, rank);
    report.set_battles(std::ssize(trials_) * BattlesIn(schedule_, {}));
    const v1::Estimate& best = report.best().estimate();
    const bool covers = crossing && best.has_low() &&
                        best.low() <= goal_.target &&
                        goal_.target <= best.high();
    report.set_found(covers ||
                     std::abs(Miss(report.best().value())) <= kTolerance);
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
  double Miss(int32_t value) const {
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
      if (Miss(pair.first) * Miss(pair.second) > 0 || distance >= least)
        continue;
      nearest = pair;
      least = distance;
    }
    return nearest;
  }

  const Schedule& schedule_;
  const Venue& venue_;
  const TuneGoal& goal_;
  const int subject_;
  std::map<int32_t, v1::Estimate> trials_;
};

absl::StatusOr<Schedule> TuneSchedule(const Population& population,
                                      int subject) {
  const Subjects& subjects = population.subjects();
  // A synergy is measured against the others.
  std::vector<int> probed;
  for (int other = 0; other < subjects.size(); ++other) {
    if (other == subject ||
        (subjects[subject].entry.kind == v1::ENTRY_KIND_SYNERGY &&
         subjects[other].entry.kind == v1::ENTRY_KIND_SYNERGY))
      probed.push_back(other);
  }
  return Schedule::Create(population, population.job().budget() / kTuneTrials,
                          {.subjects = probed, .holders_only = true});
}

}  // namespace

absl::StatusOr<v1::TuneReport> Tune(const Population& population,
                                    const Venue& venue, const TuneGoal& goal) {
  const absl::StatusOr<int32_t> current =
      CurrentValue(population.catalog().proto(), goal.key);
  if (!current.ok()) return current.status();
  const absl::StatusOr<std::set<int32_t>> values = FirstValues(*current, goal);
  if (!values.ok()) return values.status();
  const absl::StatusOr<int> subject = SubjectOf(population.subjects(), goal);
  if (!subject.ok()) return subject.status();
  const absl::StatusOr<Schedule> schedule = TuneSchedule(population, *subject);
  if (!schedule.ok()) return schedule.status();

  Tuner tuner(*schedule, venue, goal, *subject);
  for (const int32_t value : *values) {
    if (absl::Status status = tuner.Try(value); !status.ok()) return status;
  }
  if (!tuner.has_trials())
    return absl::InvalidArgumentError("the catalog allows no value of " +
                                      text::Quote(goal.key) + " in that range");
  if (absl::Status status = tuner.Narrow(*current); !status.ok()) return status;

  v1::TuneReport report;
  report.set_format_version(kReportFormat);
  *report.mutable_stamp() = population.Stamp();
  report.set_key(goal.key);
  report.set_current(*current);
  *report.mutable_entry() = population.subjects()[*subject].Name();
  report.set_measure(MeasureName(goal.measure));
  report.set_target(goal.target);
  tuner.Conclude(report);
  return report;
}

}  // namespace lanesim::meta
