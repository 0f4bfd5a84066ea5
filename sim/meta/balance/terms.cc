#include "sim/meta/balance/terms.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/meta/what_if/metrics.h"

namespace lanesim::meta {
namespace {

// These keep the logarithms finite, and a few battles from counting for much.
constexpr double kTimeOffsetMs = 50;
constexpr double kRateOffset = 0.01;

// The least margins, on the effect scale.
constexpr double kTimeMargin = 0.08;
constexpr double kRateMargin = 0.15;
constexpr double kScoreMargin = 0.015;

double LeastMargin(const std::string& name) {
  const Metric& metric = MetricNamed(name);
  if (!metric.is_share) return kTimeMargin;
  return metric.is_rare || IsMonsterMetric(name) ? kRateMargin : kScoreMargin;
}

bool IsUsable(const Figure& figure, const Criterion& goal) {
  return figure.Concerns(goal) && figure.estimate.has_low() &&
         !figure.estimate.thin();
}

// Holds the figure in today's game that a change is measured from.
struct Baseline {
  double value = 0;
  double reach = 0;
};

// Returns the baselines by subject. That of a worst figure has the subject "".
std::map<std::string, Baseline> BaselinesOf(const Criterion& goal,
                                            const Figures& today) {
  const bool is_worst = MetricNamed(goal.metric).worst_of != nullptr;
  std::map<std::string, Baseline> baselines;
  for (const Figure& figure : today) {
    if (!IsUsable(figure, goal)) continue;
    const v1::Estimate& estimate = figure.estimate;
    const Baseline baseline = {goal.metric == "par_distance"
                                   ? std::abs(estimate.value())
                                   : estimate.value(),
                               (estimate.high() - estimate.low()) / 2};
    const auto [place, is_new] =
        baselines.try_emplace(is_worst ? "" : figure.Subject(), baseline);
    if (baseline.value > place->second.value) place->second = baseline;
  }
  return baselines;
}

Term TermOf(const Criterion& goal, const Figure& figure, bool is_floor,
            double limit, double reach_of_today, double widest) {
  const v1::Estimate& estimate = figure.estimate;
  Term term = {.query = FigureQuery::For(goal),
               .figure = figure,
               .is_floor = is_floor,
               .limit = limit,
               .allows_limit = goal.stops,
               .value = estimate.value()};
  term.reach = std::hypot(limit > term.value ? estimate.high() - term.value
                                             : term.value - estimate.low(),
                          reach_of_today);
  const std::string& metric = term.query.metric;
  const double outward = limit > term.value ? term.reach : -term.reach;
  const double least = LeastMargin(metric);
  term.margin =
      std::clamp(std::abs(ToEffectScale(metric, term.value + outward) -
                          ToEffectScale(metric, term.value)),
                 least, widest * least);
  return term;
}

}  // namespace

double ToEffectScale(const std::string& metric, double figure) {
  if (!MetricNamed(metric).is_share)
    return std::log(std::max(figure, 0.0) + kTimeOffsetMs);
  const double share = std::clamp(figure, 0.0, 1.0);
  if (MetricNamed(metric).is_rare) return std::log(share + kRateOffset);
  if (!IsMonsterMetric(metric)) return figure;
  return std::log((share + kRateOffset) / (1 - share + kRateOffset));
}

double FromEffectScale(const std::string& metric, double scaled) {
  const double power = std::exp(scaled);
  if (!MetricNamed(metric).is_share)
    return std::max(power - kTimeOffsetMs, 0.0);
  if (MetricNamed(metric).is_rare)
    return std::clamp(power - kRateOffset, 0.0, 1.0);
  if (!IsMonsterMetric(metric)) return scaled;
  return std::clamp((power * (1 + kRateOffset) - kRateOffset) / (1 + power),
                    0.0, 1.0);
}

// This is Breiman's non-negative garrote, with a threshold of 1.5 errors.
double WithoutNoise(double effect, double std_error) {
  const double threshold = 1.5 * std_error;
  return std::abs(effect) <= threshold
             ? 0
             : effect - threshold * threshold / effect;
}

double Term::Overshoot() const {
  return Worsening(ToEffectScale(query.metric, value) -
                   ToEffectScale(query.metric, limit));
}

v1::FigureName Term::Name() const {
  v1::FigureName name;
  name.set_metric(query.metric);
  if (!figure.of.id().empty()) *name.mutable_of() = figure.of;
  name.set_ability(figure.ability);
  name.set_first_day(query.days.first);
  if (query.days.last != DayRange::kNoLast) name.set_last_day(query.days.last);
  return name;
}

bool IsAboutEvery(const Criterion& goal) {
  if (MetricNamed(goal.metric).worst_of != nullptr) return !WantsAbove(goal);
  return goal.stops || goal.within;
}

std::vector<Term> TermsOf(const Criterion& goal, const Figures& figures,
                          const Figures& today, double widest) {
  const Metric& metric = MetricNamed(goal.metric);
  const std::map<std::string, Baseline> baselines = BaselinesOf(goal, today);
  std::vector<Term> terms;
  for (const Figure& figure : figures) {
    if (!IsUsable(figure, goal)) continue;
    double limit = goal.threshold;
    double reach = 0;
    if (goal.of_change) {
      const auto found =
          baselines.find(metric.worst_of == nullptr ? figure.Subject() : "");
      if (found == baselines.end()) continue;
      const Baseline& baseline = found->second;
      limit = metric.is_share ? baseline.value + limit
                              : baseline.value * (1 + limit);
      reach = baseline.reach;
    }
    terms.push_back(
        TermOf(goal, figure, WantsAbove(goal), limit, reach, widest));
    if (goal.metric == "par_distance")
      terms.push_back(
          TermOf(goal, figure, !WantsAbove(goal), -limit, reach, widest));
  }
  std::ranges::stable_sort(terms, {}, &Term::Room);
  if (!IsAboutEvery(goal) && !terms.empty())
    terms.erase(terms.begin(), terms.end() - 1);
  return terms;
}

}  // namespace lanesim::meta
