#include "sim/meta/what_if/run_series.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "sim/meta/stats/estimate.h"
#include "sim/meta/what_if/metrics.h"

namespace lanesim::meta {
namespace {

// Each of a run's fights counts once.
Observation FightsOfRun(const RunSeries& series, const run::RunRecord& record) {
  const auto counts = [&](const run::RunRecord::MonsterFight& fight) {
    if (series.metric == "pve_win_rate") return !fight.trial;
    if (series.metric == "boss_win_rate") return fight.trial && fight.boss;
    return fight.trial && !fight.boss && fight.tier == series.tier;
  };
  double fights = 0;
  double won = 0;
  for (const run::RunRecord::MonsterFight& fight : record.monster_fights) {
    if (!series.days.Has(fight.day) || !counts(fight)) continue;
    ++fights;
    won += fight.won ? 1 : 0;
  }
  return {won / std::max(fights, 1.0), fights};
}

Observation DaysOfRun(const RunSeries& series, const run::RunRecord& record,
                      int last_day) {
  const auto length = static_cast<int>(record.days.size());
  if (series.metric == "last_day_rate")
    return {length >= std::min(series.days.last, last_day) ? 1.0 : 0.0};
  double days = 0;
  double gold = 0;
  double half_points = 0;
  double level = 0;
  for (int number = 0; const run::RunRecord::Day& day : record.days) {
    if (!series.days.Has(++number)) continue;
    ++days;
    gold += static_cast<double>(day.gold_in);
    half_points += day.pvp_score;
    level = day.level;
  }
  if (series.metric == "run_days") return {days};
  if (days == 0) return {0, 0};
  if (series.metric == "level") return {level};
  return {(series.metric == "score" ? half_points / 2 : gold) / days};
}

// The weighted mean of one arm's runs.
struct MeanOfRuns {
  MeanOfRuns(std::span<const Observation> runs, const Metric& metric) {
    std::vector<double> values;
    std::vector<double> weights;
    for (const auto& [value, share] : runs) {
      if (share == 0) continue;
      values.push_back(value);
      weights.push_back(share);
      mean += share * value;
      weight += share;
    }
    if (weight == 0) return;
    mean /= weight;
    estimate = MeanOf(values, metric.is_share ? kShare : kUnbounded, weights);
    if (metric.is_share) AllowForUnseen(estimate.count(), estimate);
  }

  // Returns how far one of that many runs pulls the mean, times their number.
  double PullOf(const Observation& run, size_t runs) const {
    return run.share * (run.value - mean) * static_cast<double>(runs) / weight;
  }

  double mean = 0;
  double weight = 0;
  v1::Estimate estimate;
};

// Estimates the change from a term for each pair of runs. The terms have the
// variance of the change, by the delta method.
v1::Estimate ChangeOfRuns(const std::array<std::vector<Observation>, 2>& runs,
                          const MeanOfRuns& before, const MeanOfRuns& after,
                          bool is_share) {
  const size_t count = runs[0].size();
  std::vector<double> terms(count);
  for (size_t i = 0; i < count; ++i) {
    const double then = before.PullOf(runs[0][i], count);
    const double now = after.PullOf(runs[1][i], count);
    if (is_share) {
      terms[i] = after.mean - before.mean + (now - then);
    } else if (before.mean != 0) {
      const double ratio = after.mean / before.mean;
      terms[i] = ratio - 1 + (now - ratio * then) / before.mean;
    }
  }
  v1::Estimate change = MeanOf(terms, is_share ? kDifference : kUnbounded);
  change.set_count(std::min(before.estimate.count(), after.estimate.count()));
  change.set_thin(before.estimate.thin() || after.estimate.thin());
  return change;
}

}  // namespace

void RunSeries::Add(size_t arm, const run::RunRecord& record, int last_day) {
  runs[arm].push_back(IsMonsterMetric(metric)
                          ? FightsOfRun(*this, record)
                          : DaysOfRun(*this, record, last_day));
}

std::optional<v1::Comparison> RunSeries::Compare(bool arms_differ, size_t first,
                                                 size_t stride) const {
  std::array<std::vector<Observation>, 2> pairs;
  for (size_t i = first; i < runs[0].size(); i += stride) {
    if (runs[0][i].share == 0 && runs[1][i].share == 0) continue;
    pairs[0].push_back(runs[0][i]);
    pairs[1].push_back(runs[1][i]);
  }
  const Metric& kind = MetricNamed(metric);
  const MeanOfRuns before(pairs[0], kind);
  const MeanOfRuns after(pairs[1], kind);
  if (after.weight == 0) return std::nullopt;
  v1::Comparison comparison;
  comparison.set_metric(metric);
  *comparison.mutable_after() = after.estimate;
  if (before.weight == 0) return comparison;
  *comparison.mutable_before() = before.estimate;
  // The rise of an amount from 0 is no fraction of what it was.
  if (!kind.is_share && before.mean == 0 && after.mean != 0) return comparison;
  v1::Estimate& change = *comparison.mutable_change() =
      ChangeOfRuns(pairs, before, after, kind.is_share);
  if (kind.is_share && arms_differ)
    AllowForUnseenChange(change.count(), change);
  return comparison;
}

}  // namespace lanesim::meta
