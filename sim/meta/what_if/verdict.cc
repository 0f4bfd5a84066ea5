#include "sim/meta/what_if/verdict.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "sim/meta/stats/estimate.h"
#include "sim/meta/what_if/comparisons.h"
#include "sim/meta/what_if/figures.h"
#include "sim/meta/what_if/metrics.h"

namespace lanesim::meta {
namespace {

// At most this share of the entries may be passed over as too rare.
constexpr double kMostTooRare = 0.25;

enum Fulfilment : uint8_t { kNotMet, kUnclear, kMet };

// Tests whether the whole interval is above the threshold, or if `above` is
// false below it, or whether none of it is.
Fulfilment Beyond(const v1::Estimate& found, bool above, double threshold) {
  if (found.thin() || !found.has_low()) return kUnclear;
  if (above ? found.low() > threshold : found.high() < threshold) return kMet;
  const bool fails =
      above ? found.high() <= threshold : found.low() >= threshold;
  return fails ? kNotMet : kUnclear;
}

bool IsAbout(const Criterion& criterion, const v1::Comparison& comparison) {
  if (comparison.metric() != criterion.metric ||
      DaysOf(comparison) != criterion.days)
    return false;
  // The worst of all entries is a figure of the whole game.
  if (criterion.of.empty() && MetricNamed(criterion.metric).worst_of != nullptr)
    return !comparison.has_of();
  return Figure{comparison.of(), comparison.ability()}.Concerns(criterion);
}

// Returns whether a thin entry's few holders suggest that the change pushed it
// past the criterion's threshold.
bool LooksPastThreshold(const Criterion& criterion,
                        const v1::Comparison& comparison) {
  const double sign = criterion.above ? 1 : -1;
  const v1::Estimate& change = comparison.change();
  const double found =
      (criterion.of_change ? change : comparison.after()).value();
  if (!comparison.has_change())
    return sign * found > sign * criterion.threshold;
  const double least_change = criterion.above ? change.low() : -change.high();
  return sign * found > sign * criterion.threshold &&
         (change.has_low() ? least_change : sign * change.value()) > 0;
}

// Judges one criterion on all the comparisons that it is about.
class CriterionJudge {
 public:
  CriterionJudge(const Criterion& criterion, const v1::ExperimentReport& report)
      : criterion_(criterion),
        battles_changed_(report.changed_battles() > 0 || report.runs() > 0) {
    for (const auto* list :
         {&report.overall(), &report.scores(), &report.top_deck_shares(),
          &report.trial_scores(), &report.asked()}) {
      for (const v1::Comparison& comparison : *list) {
        if (!IsAbout(criterion, comparison) ||
            (criterion.of_change && !comparison.has_change()))
          continue;
        // A criterion about any entry would stay unclear if every thin one
        // counted.
        if (criterion.of.empty() && comparison.has_of() &&
            (comparison.has_change() ? comparison.change() : comparison.after())
                .thin() &&
            !LooksPastThreshold(criterion, comparison)) {
          ++passed_over_;
        } else {
          comparisons_.push_back(&comparison);
        }
      }
    }
  }

  v1::CriterionResult Judge() const {
    v1::CriterionResult result;
    result.set_text(criterion_.text);
    result.set_metric(criterion_.metric +
                      (criterion_.of_change ? "_change" : ""));
    result.set_status("unclear");
    if (comparisons_.empty()) {
      result.set_entries(passed_over_);
      result.set_too_rare(passed_over_);
      return result;
    }
    if (criterion_.of.empty() && comparisons_.front()->has_of())
      result.set_entries(count() + passed_over_);
    const auto rare = static_cast<int>(std::ranges::count_if(
        comparisons_, [this](const auto* each) { return IsTooRare(*each); }));
    const bool few_are_rare = rare <= kMostTooRare * count();
    result.set_too_rare(passed_over_ + (few_are_rare ? rare : 0));
    const auto fulfilment = [&](const v1::Comparison& each) {
      return few_are_rare && IsTooRare(each) ? kNotMet : Test(Tested(each));
    };

    // An excused comparison decides only if no other one might meet the
    // criterion.
    const v1::Comparison& decisive =
        *std::ranges::max(comparisons_, {}, [&](const v1::Comparison* each) {
          return std::tuple(fulfilment(*each) != kNotMet && !IsExcused(*each),
                            fulfilment(*each), Test(Tested(*each)) == kNotMet,
                            Signed(Tested(*each).value()));
        });
    Fulfilment found = fulfilment(decisive);
    result.set_excused(found != kNotMet && IsExcused(decisive));
    *result.mutable_found() = Tested(decisive);
    if (result.excused()) {
      // The verdict does not rest on it, so it is shown as today's figure is.
      found = Beyond(result.found(), criterion_.above, criterion_.threshold);
    } else if (found != kNotMet) {
      *result.mutable_found() = Corrected(result.found(), criterion_.of_change);
    }
    result.set_status(std::array{"not_met", "unclear", "met"}[found]);
    if (decisive.has_of()) *result.mutable_of() = decisive.of();
    if (decisive.has_worst()) *result.mutable_of() = decisive.worst();
    result.set_ability(decisive.ability());
    result.set_already_fails(FailsToday());
    return result;
  }

 private:
  int count() const { return static_cast<int>(comparisons_.size()); }
  const v1::Estimate& Tested(const v1::Comparison& comparison) const {
    return criterion_.of_change ? comparison.change() : comparison.after();
  }

  // Among many entries, some would meet a criterion by chance. That all of them
  // miss it needs no correction, since one entry that meets it is one test.
  v1::Estimate Corrected(const v1::Estimate& figure, bool is_change) const {
    const bool is_signed = is_change || criterion_.metric == "value_over_par";
    return AmongMany(figure, count(), is_signed ? kUnbounded : kShare);
  }
  Fulfilment TestAgainst(const v1::Estimate& figure, bool is_change,
                         double threshold) const {
    const Fulfilment alone = Beyond(figure, criterion_.above, threshold);
    if (alone != kMet) return alone;
    return Beyond(Corrected(figure, is_change), criterion_.above, threshold);
  }
  Fulfilment Test(const v1::Estimate& figure) const {
    return TestAgainst(figure, criterion_.of_change, criterion_.threshold);
  }
  Fulfilment TestToday(const v1::Comparison& comparison) const {
    return Beyond(comparison.before(), criterion_.above, criterion_.threshold);
  }
  // Returns `value` with the sign that makes more of it meet the criterion.
  double Signed(double value) const {
    return criterion_.above ? value : -value;
  }

  // Among many entries, a few rare ones always have intervals that reach past a
  // small threshold. Such an entry keeps a `stop` criterion unclear only if
  // there is some sign that it changed.
  bool IsTooRare(const v1::Comparison& comparison) const {
    const v1::Estimate& change = comparison.change();
    if (!criterion_.stops || !criterion_.of_change || change.thin() ||
        Signed(criterion_.threshold) <= 0 || Test(change) != kUnclear)
      return false;
    const bool suspect =
        Signed(change.value()) > Signed(criterion_.threshold) &&
        Beyond(change, criterion_.above, 0) == kMet;
    return !suspect && TestAgainst(change, /*is_change=*/true, 0) != kMet;
  }

  // A `stop` criterion on a level does not blame the change for what today's
  // game does. The figure must certainly be no worse than today's or, if that
  // is past the limit already, have been measured as no worse.
  bool IsExcused(const v1::Comparison& comparison) const {
    if (!criterion_.stops || criterion_.of_change) return false;
    // A share at the end of its range cannot show that it got worse.
    if (battles_changed_ &&
        comparison.after().value() == (criterion_.above ? 1 : 0))
      return false;
    return Beyond(comparison.change(), criterion_.above, 0) == kNotMet ||
           (TestToday(comparison) == kMet &&
            Signed(comparison.change().value()) <= 0);
  }

  bool FailsToday() const {
    if (criterion_.of_change) return false;
    Fulfilment today = kNotMet;
    for (const v1::Comparison* each : comparisons_)
      today = std::max(today, TestToday(*each));
    return today == (criterion_.stops ? kMet : kNotMet);
  }

  const Criterion& criterion_;
  const bool battles_changed_;
  std::vector<const v1::Comparison*> comparisons_;
  int passed_over_ = 0;
};

// Controls the false discovery rate within one family of comparisons.
void MarkSignificant(
    google::protobuf::RepeatedPtrField<v1::Comparison>& comparisons) {
  std::vector<double> p_values;
  for (const v1::Comparison& comparison : comparisons) {
    // An interval that allows for unseen players is wider than its error says.
    const v1::Estimate& change = comparison.change();
    const bool excludes_zero = change.low() > 0 || change.high() < 0;
    p_values.push_back(excludes_zero ? PValue(change, 0, 0) : 1);
  }
  for (int i = 0; const double q_value : QValues(p_values))
    comparisons[i++].set_significant(q_value <= kFalseDiscoveryRate);
}

// Several criteria may have asked for the same figure, which is kept once.
void KeepWhatIsAsked(const std::vector<Criterion>& criteria,
                     v1::ExperimentReport& report) {
  google::protobuf::RepeatedPtrField<v1::Comparison> all;
  all.Swap(report.mutable_asked());
  std::set<std::string> seen;
  for (v1::Comparison& comparison : all) {
    const bool is_asked =
        std::ranges::any_of(criteria, [&](const Criterion& criterion) {
          return IsAbout(criterion, comparison);
        });
    if (is_asked && seen.insert(comparison.SerializeAsString()).second)
      *report.add_asked() = std::move(comparison);
  }
}

}  // namespace

void JudgeExperiment(const std::vector<Criterion>& criteria,
                     v1::ExperimentReport& report) {
  std::ranges::stable_sort(
      *report.mutable_scores(), std::greater(),
      [](const v1::Comparison& each) { return each.change().value(); });
  KeepWhatIsAsked(criteria, report);
  for (auto* family : {report.mutable_overall(), report.mutable_scores(),
                       report.mutable_top_deck_shares(),
                       report.mutable_trial_scores(), report.mutable_asked()})
    MarkSignificant(*family);
  bool stop = false;
  bool unclear = false;
  for (const Criterion& criterion : criteria) {
    const v1::CriterionResult result =
        CriterionJudge(criterion, report).Judge();
    *report.add_criteria() = result;
    if (result.excused()) continue;
    stop |= result.status() == (criterion.stops ? "met" : "not_met");
    unclear |= result.status() == "unclear";
  }
  report.set_verdict(criteria.empty() ? "none" : "pass");
  if (unclear) report.set_verdict("inconclusive");
  if (stop) report.set_verdict("stop");
}

}  // namespace lanesim::meta
