#include "sim/meta/what_if/comparisons.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/meta/stats/estimate.h"
#include "sim/meta/what_if/metrics.h"

namespace lanesim::meta {
namespace {

using FiguresBySubject = std::map<std::string, Figure>;

FiguresBySubject FiguresAbout(const Criterion& criterion,
                              const Figures& figures) {
  FiguresBySubject about;
  for (const Figure& figure : figures) {
    if (figure.Concerns(criterion)) about.emplace(figure.Subject(), figure);
  }
  return about;
}

// Returns nothing for an amount that was 0, since its change is no fraction of
// what it was.
std::optional<v1::Estimate> ChangeOfFigure(const Metric& metric,
                                           const Figure& before,
                                           const Figure& after,
                                           bool arms_differ) {
  if (before.replicates && after.replicates) {
    if (metric.is_share) {
      return after.replicates->Combine(1, *before.replicates, -1)
          .ToEstimate(kDifference);
    }
    if (before.replicates->value == 0) return std::nullopt;
    return RelativeChange(*before.replicates, *after.replicates);
  }
  v1::Estimate change = Difference(after.estimate, before.estimate);
  if (arms_differ) {
    AllowForUnseenChange(change.count(), change);
  } else if (change.has_low()) {
    change.set_low(0);
    change.set_high(0);
    change.set_std_error(0);
  }
  return change;
}

// The greatest of one arm's figures, or the greatest of their sizes.
class WorstFigure {
 public:
  WorstFigure(const Criterion& criterion, const Figures& figures)
      : by_size_(criterion.metric == "par_distance"),
        figures_(FiguresAbout(criterion, figures)) {
    const auto is_thin = [](const auto& each) {
      const v1::Estimate& estimate = each.second.estimate;
      return estimate.thin() || !estimate.has_low();
    };
    if (!std::ranges::all_of(figures_, is_thin))
      std::erase_if(figures_, is_thin);
    if (figures_.empty()) return;
    const Figure& worst =
        std::ranges::max_element(figures_, {}, [this](const auto& each) {
          return Sized(each.second.estimate.value());
        })->second;
    of_ = worst.of;
    estimate_.set_value(Sized(worst.estimate.value()));
    estimate_.set_count(worst.estimate.count());
    estimate_.set_thin(worst.estimate.thin());
    if (worst.estimate.has_low()) FindInterval();
  }

  bool empty() const { return figures_.empty(); }
  const v1::EntryName& of() const { return of_; }
  const v1::Estimate& estimate() const { return estimate_; }

  // Returns the most by which this arm's worst figure may exceed the other's.
  // Whichever entry is truly worst here, the other arm's worst figure is no
  // less than that entry's, so the entry's own paired change is a bound.
  double MostAbove(const WorstFigure& other) const {
    double most = estimate_.value() - other.estimate_.value();
    for (const auto& [subject, figure] : figures_) {
      const double high = Sized(figure.estimate).high;
      if (high < estimate_.low()) continue;
      double bound = high - other.estimate_.low();
      if (const auto twin = other.figures_.find(subject);
          twin != other.figures_.end())
        bound = std::min(bound, PairedRise(figure, twin->second));
      most = std::max(most, bound);
    }
    return Rounded(most);
  }

 private:
  double Sized(double value) const {
    return by_size_ ? std::abs(value) : value;
  }
  Bounds Sized(const v1::Estimate& estimate) const {
    if (!by_size_) return {estimate.low(), estimate.high()};
    return {std::max({estimate.low(), -estimate.high(), 0.0}),
            std::max(estimate.high(), -estimate.low())};
  }

  // Among many figures one is high by chance, so the lower end allows for their
  // number. The upper end needs only the truly worst one's interval to hold.
  void FindInterval() {
    const auto count = static_cast<int>(figures_.size());
    estimate_.set_low(0);
    estimate_.set_high(0);
    for (const auto& [subject, figure] : figures_) {
      const Bounds wide = Sized(AmongMany(figure.estimate, count, kDifference));
      estimate_.set_low(std::max(estimate_.low(), wide.low));
      estimate_.set_high(
          std::max(estimate_.high(), Sized(figure.estimate).high));
    }
  }

  // Returns the most by which one entry's figure may exceed its twin's.
  double PairedRise(const Figure& figure, const Figure& twin) const {
    if (!figure.replicates || !twin.replicates) return kUnbounded.high;
    const v1::Estimate rise =
        figure.replicates->Combine(1, *twin.replicates, -1)
            .ToEstimate(kDifference);
    if (!rise.has_low()) return kUnbounded.high;
    if (!by_size_ || figure.estimate.low() > 0) return rise.high();
    return figure.estimate.high() < 0 ? -rise.low() : Sized(rise).high;
  }

  const bool by_size_;
  FiguresBySubject figures_;
  v1::EntryName of_;
  v1::Estimate estimate_;
};

}  // namespace

DayRange DaysOf(const v1::Comparison& comparison) {
  return {comparison.first_day(), comparison.last_day() == 0
                                      ? DayRange::kNoLast
                                      : comparison.last_day()};
}

void AddAsked(v1::Comparison comparison, DayRange days,
              v1::ExperimentReport& report) {
  comparison.set_first_day(days.first);
  if (days.last != DayRange::kNoLast) comparison.set_last_day(days.last);
  *report.add_asked() = std::move(comparison);
}

// The replicates of the ratio come from the delta method.
v1::Estimate RelativeChange(const Replicates& before, const Replicates& after) {
  const double ratio = after.value / before.value;
  Replicates relative =
      after.Combine(1 / before.value, before, -ratio / before.value);
  relative.value = ratio - 1;
  return relative.ToEstimate({-1, kUnbounded.high});
}

std::vector<v1::Comparison> CompareEach(const Criterion& criterion,
                                        const ArmFigures& figures) {
  const FiguresBySubject today = FiguresAbout(criterion, figures.before);
  std::vector<v1::Comparison> comparisons;
  for (const auto& [subject, figure] : FiguresAbout(criterion, figures.after)) {
    v1::Comparison& comparison = comparisons.emplace_back();
    comparison.set_metric(criterion.metric);
    if (!subject.empty()) *comparison.mutable_of() = figure.of;
    comparison.set_ability(figure.ability);
    *comparison.mutable_after() = figure.estimate;
    const auto before = today.find(subject);
    if (before == today.end()) continue;
    *comparison.mutable_before() = before->second.estimate;
    if (const auto change =
            ChangeOfFigure(MetricNamed(criterion.metric), before->second,
                           figure, figures.arms_differ))
      *comparison.mutable_change() = *change;
  }
  return comparisons;
}

std::optional<v1::Comparison> CompareWorst(const Criterion& criterion,
                                           const ArmFigures& figures) {
  const WorstFigure before(criterion, figures.before);
  const WorstFigure after(criterion, figures.after);
  if (after.empty()) return std::nullopt;
  v1::Comparison comparison;
  comparison.set_metric(criterion.metric);
  *(criterion.of.empty() ? comparison.mutable_worst()
                         : comparison.mutable_of()) = after.of();
  *comparison.mutable_after() = after.estimate();
  if (before.empty()) return comparison;
  *comparison.mutable_before() = before.estimate();
  v1::Estimate& change = *comparison.mutable_change() =
      Difference(after.estimate(), before.estimate());
  if (before.estimate().has_low() && after.estimate().has_low()) {
    change.set_low(Rounded(-before.MostAbove(after)));
    change.set_high(after.MostAbove(before));
  }
  return comparison;
}

}  // namespace lanesim::meta
