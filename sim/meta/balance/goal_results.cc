#include "sim/meta/balance/goal_results.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "sim/meta/balance/terms.h"
#include "sim/meta/stats/estimate.h"
#include "sim/meta/what_if/metrics.h"

namespace lanesim::meta {
namespace {

// Returns the term's figure as the goal's metric shows it.
v1::Estimate ShownEstimate(const Criterion& goal, const Term& term) {
  v1::Estimate shown = term.figure.estimate;
  if (goal.metric != "par_distance") return shown;
  const double sign = shown.value() < 0 ? -1 : 1;
  const double one_end = sign * shown.low();
  const double other_end = sign * shown.high();
  shown.set_value(sign * shown.value());
  shown.set_low(std::max(std::min(one_end, other_end), 0.0));
  shown.set_high(std::max(one_end, other_end));
  return shown;
}

v1::Estimate ChangeOfGoal(const Criterion& goal, const v1::GoalResult& result,
                          bool unchanged) {
  if (unchanged) return EstimateWithInterval(0, 0, 1, kDifference);
  const v1::Estimate& before = result.before();
  const v1::Estimate& after = result.after();
  const double unit =
      MetricNamed(goal.metric).is_share ? 1 : std::max(before.value(), 1.0);
  return EstimateWithInterval(
      (after.value() - before.value()) / unit,
      std::hypot(after.std_error(), before.std_error()) / unit,
      std::min(after.degrees_of_freedom(), before.degrees_of_freedom()),
      kUnbounded);
}

v1::GoalResult JudgeGoal(const Criterion& goal, const Figures& before,
                         const Figures& after) {
  const bool unchanged = &before == &after;
  v1::GoalResult result;
  result.set_text(goal.text);
  result.set_metric(goal.metric);
  result.set_status("unclear");
  result.set_passed_over(static_cast<int32_t>(
      std::ranges::count_if(after, [&goal](const Figure& figure) {
        return figure.Concerns(goal) && figure.estimate.thin();
      })));
  std::vector<Term> terms = TermsOf(goal, after, before);
  for (Term& term : terms) {
    if (goal.of_change && unchanged) term.reach = 0;
  }
  // A change of any entry is that of one entry, so both figures must be its
  // own.
  Criterion of_today = goal;
  if (goal.of_change && !terms.empty() &&
      MetricNamed(goal.metric).worst_of == nullptr)
    of_today.of = terms.front().figure.Subject();
  const std::vector<Term> today = TermsOf(of_today, before, before);
  if (!today.empty()) {
    *result.mutable_before() = ShownEstimate(goal, today.front());
    *result.mutable_figure_before() = today.front().Name();
  }
  if (terms.empty()) return result;
  *result.mutable_after() = ShownEstimate(goal, terms.front());
  *result.mutable_figure_after() = terms.front().Name();
  if (goal.of_change)
    *result.mutable_change() = ChangeOfGoal(goal, result, unchanged);
  if (std::ranges::all_of(terms, &Term::Kept)) {
    result.set_status("met");
    result.set_sure(std::ranges::all_of(terms, &Term::SurelyKept));
  } else if (std::ranges::any_of(terms, &Term::SurelyMissed)) {
    result.set_status("not_met");
  }
  return result;
}

void AddFigures(const FigureQuery& query, const Figures& before,
                const Figures& after, v1::BalanceReport& report) {
  std::map<std::string, v1::FigureChange*> by_subject;
  const auto change_of = [&](const Figure& figure) -> v1::FigureChange& {
    v1::FigureChange*& change = by_subject[figure.Subject()];
    if (change == nullptr) change = report.add_figures();
    *change->mutable_figure() = Term{.query = query, .figure = figure}.Name();
    return *change;
  };
  for (const Figure& figure : before)
    *change_of(figure).mutable_before() = figure.estimate;
  for (const Figure& figure : after)
    *change_of(figure).mutable_after() = figure.estimate;
}

std::string VerdictOf(const v1::BalanceReport& report) {
  const auto any = [&report](auto holds) {
    return std::ranges::any_of(report.goals(), holds);
  };
  if (any([](const v1::GoalResult& goal) {
        const std::string& kind = goal.obstacle().kind();
        return goal.status() == "not_met" && kind != "edits" &&
               kind != "rounds";
      }))
    return "impossible";
  for (const char* status : {"not_met", "unclear"}) {
    if (any([status](const auto& goal) { return goal.status() == status; }))
      return status;
  }
  return "met";
}

}  // namespace

void AddGoalResults(std::span<const Criterion> goals, const Observer& observer,
                    const Readings& before, const Readings& after,
                    std::span<const v1::GoalObstacle> obstacles,
                    v1::BalanceReport& report) {
  for (int index = 0; index < std::ssize(goals); ++index) {
    const int query = observer.QueryOf(goals[index]);
    v1::GoalResult& result = *report.add_goals() =
        JudgeGoal(goals[index], before[query], after[query]);
    if (result.status() == "met") continue;
    const auto obstacle =
        std::ranges::find(obstacles, index, &v1::GoalObstacle::goal);
    if (obstacle != obstacles.end()) {
      *result.mutable_obstacle() = *obstacle;
      if (obstacle->kind() == "range" || obstacle->kind() == "contradiction")
        result.set_status("not_met");
    } else if (result.status() == "not_met") {
      result.mutable_obstacle()->set_goal(index);
      result.mutable_obstacle()->set_kind("rounds");
    }
  }
  for (size_t query = 0; query < before.size(); ++query)
    AddFigures(observer.queries()[query], before[query], after[query], report);
  report.set_verdict(VerdictOf(report));
}

}  // namespace lanesim::meta
