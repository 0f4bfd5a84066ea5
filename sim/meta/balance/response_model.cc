#include "sim/meta/balance/response_model.h"

#include <nlopt.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <memory>
#include <optional>
#include <utility>

namespace lanesim::meta {
namespace {

// All costs are in the units of TermLoss, which is a half for a term that is at
// its limit. An edit must save the first to join the patch. It need only save
// the second to stay, so that noise does not move edits in and out.
constexpr double kCostOfNewEdit = 0.3;
constexpr double kCostOfKeptEdit = 0.18;

// This is the cost of doubling a number. It grows with the square, so that two
// moderate edits are better than an extreme one.
constexpr double kCostOfSize = 0.04;
// This is the cost of each step that an edit moves in a round, which keeps it
// from following noise.
constexpr double kCostOfMove = 0.04;

// This many of the most promising new edits are tried with all others refitted.
constexpr size_t kRefittedCandidates = 4;

// A new edit must close this share of the gap of some term. Otherwise a wide
// gap would draw in many edits that each do little.
constexpr double kLeastShareOfGap = 0.15;

constexpr int kEvaluationsPerLever = 150;

// Adds the curve's values at a position, which may lie between its steps.
void AddResponse(const ResponseCurve& curve, double position, double factor,
                 std::vector<double>& sum) {
  const auto above = curve.lower_bound(static_cast<int>(std::ceil(position)));
  const auto below = above->first == position ? above : std::prev(above);
  const double part = above == below ? 0
                                     : (position - below->first) /
                                           (above->first - below->first);
  for (size_t term = 0; term < sum.size(); ++term) {
    sum[term] += factor * (below->second[term] +
                           part * (above->second[term] - below->second[term]));
  }
}

// Returns the model without the terms that no lever moves, which are most.
ResponseModel WithoutFixedTerms(const ResponseModel& model) {
  ResponseModel small = {.patch = model.patch};
  for (size_t term = 0; term < model.aims.size(); ++term) {
    const bool moves = std::ranges::any_of(model.curves, [&](const auto& each) {
      return std::ranges::any_of(each.second, [&](const auto& point) {
        return point.second[term] != 0;
      });
    });
    if (!moves) continue;
    small.overshoots.push_back(model.overshoots[term]);
    small.aims.push_back(model.aims[term]);
    small.weights.push_back(model.weights[term]);
    for (const auto& [lever, curve] : model.curves) {
      for (const auto& [step, worsening] : curve)
        small.curves[lever][step].push_back(worsening[term]);
    }
  }
  return small;
}

class PatchFitter {
 public:
  PatchFitter(const ResponseModel& model, const Patcher& patcher,
              int most_edits)
      : model_(WithoutFixedTerms(model)),
        patcher_(patcher),
        most_edits_(most_edits) {}

  LeverSteps Fit() const {
    if (model_.aims.empty()) return model_.patch;
    const LeverSteps start = Refit(model_.patch);
    LeverSteps best = Completed(start);
    // The wide edit that does most by itself may do less than another does with
    // the edits that make up for its harm.
    for (const auto& [lever, curve] : model_.curves) {
      if (!patcher_.levers()[lever].is_wide || start.contains(lever) ||
          curve.size() < 2)
        continue;
      const LeverSteps more = BestStep(start, lever);
      if (patcher_.CountEdits(more) > most_edits_ || !ClosesAGap(start, more))
        continue;
      LeverSteps completed = Completed(more);
      if (Cost(completed) < Cost(best)) best = std::move(completed);
    }
    return best;
  }

 private:
  LeverSteps Completed(LeverSteps patch) const {
    while (Add(patch)) {
    }
    while (Drop(patch)) {
    }
    return patch;
  }

  double MoveCost(int lever, double position) const {
    const Lever& moved = patcher_.levers()[lever];
    const double doublings =
        std::lerp(moved.Doublings(static_cast<int>(position)),
                  moved.Doublings(static_cast<int>(std::ceil(position))),
                  position - std::floor(position));
    // An edit is not cut back for its size alone. Bots would take the entry up
    // again, which the curves do not show, and the rounds would go in circles.
    const int now = patcher_.StepOf(model_.patch, lever);
    const double growth =
        doublings * doublings - std::pow(moved.Doublings(now), 2);
    return kCostOfSize * std::max(growth, 0.0) +
           (now == moved.today ? 0 : kCostOfMove * std::abs(position - now));
  }

  std::vector<double> WorseningOf(const LeverSteps& patch) const {
    std::vector<double> worsening(model_.aims.size());
    for (const auto& [lever, curve] : model_.curves)
      AddResponse(curve, patcher_.StepOf(patch, lever), 1, worsening);
    return worsening;
  }

  double EditCost(int index) const {
    const Lever& lever = patcher_.levers()[index];
    // Players notice a wide edit or a new modifier more than a changed number.
    const double weight =
        lever.is_wide || lever.adds_modifier ? 2 : lever.edits();
    return weight *
           (model_.patch.contains(index) ? kCostOfKeptEdit : kCostOfNewEdit);
  }

  double Cost(const LeverSteps& patch) const {
    double cost = model_.Loss(WorseningOf(patch));
    for (const auto& [lever, step] : patch)
      cost += EditCost(lever) + MoveCost(lever, step);
    return cost;
  }

  // Returns the first and the last step of the lever's curve.
  std::pair<int, int> RangeOf(int lever) const {
    const ResponseCurve& curve = model_.curves.at(lever);
    return {curve.begin()->first, curve.rbegin()->first};
  }

  // Returns the patch with that lever at its best step, other than today's.
  LeverSteps BestStep(LeverSteps patch, int lever) const {
    const ResponseCurve& curve = model_.curves.at(lever);
    std::vector<double> others = WorseningOf(patch);
    AddResponse(curve, patcher_.StepOf(patch, lever), -1, others);
    std::optional<double> least;
    const auto [first, last] = RangeOf(lever);
    for (int step = first; step <= last; ++step) {
      if (step == patcher_.levers()[lever].today) continue;
      std::vector<double> worsening = others;
      AddResponse(curve, step, 1, worsening);
      const double cost = model_.Loss(worsening) + MoveCost(lever, step);
      if (least && cost >= *least) continue;
      least = cost;
      patch[lever] = step;
    }
    return patch;
  }

  // Moves all the patch's levers together. One at a time would stall where two
  // must move at once, as when more HP needs weaker monsters.
  LeverSteps Refit(const LeverSteps& start) const {
    struct Problem {
      const PatchFitter* fitter;
      std::vector<int> levers;
      std::vector<double> fixed;
    } problem = {this, {}, WorseningOf(start)};
    std::vector<double> positions;
    std::vector<double> lows;
    std::vector<double> highs;
    for (const auto& [lever, step] : start) {
      const auto [first, last] = RangeOf(lever);
      if (first == last || (model_.patch.contains(lever) &&
                            SharesOwnerWithNewEdit(start, lever)))
        continue;
      problem.levers.push_back(lever);
      AddResponse(model_.curves.at(lever), step, -1, problem.fixed);
      positions.push_back(step);
      lows.push_back(first);
      highs.push_back(last);
    }
    if (positions.empty()) return start;
    const auto cost = [](unsigned size, const double* at, double* /*slopes*/,
                         void* data) {
      const auto& [fitter, levers, fixed] = *static_cast<Problem*>(data);
      std::vector<double> worsening = fixed;
      double moves = 0;
      for (unsigned i = 0; i < size; ++i) {
        AddResponse(fitter->model_.curves.at(levers[i]), at[i], 1, worsening);
        moves += fitter->MoveCost(levers[i], at[i]);
      }
      return moves + fitter->model_.Loss(worsening);
    };
    // Subplex needs no slopes, which the curves lack at their steps.
    const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> optimiser(
        nlopt_create(NLOPT_LN_SBPLX, positions.size()), nlopt_destroy);
    nlopt_set_min_objective(optimiser.get(), cost, &problem);
    nlopt_set_lower_bounds(optimiser.get(), lows.data());
    nlopt_set_upper_bounds(optimiser.get(), highs.data());
    nlopt_set_initial_step1(optimiser.get(), 2);
    nlopt_set_xtol_abs1(optimiser.get(), 0.1);
    nlopt_set_maxeval(optimiser.get(), kEvaluationsPerLever *
                                           static_cast<int>(positions.size()));
    // Whatever it stops for, it leaves the best positions that it found.
    double least = 0;
    nlopt_optimize(optimiser.get(), positions.data(), &least);

    LeverSteps patch = start;
    for (size_t i = 0; i < positions.size(); ++i)
      patch[problem.levers[i]] = static_cast<int>(std::lround(positions[i]));
    for (const int lever : problem.levers) patch = BestStep(patch, lever);
    return Cost(patch) < Cost(start) ? patch : start;
  }

  // Two changes to one entry do not add up, so an entry gets one new edit in a
  // round, and its others then stay as they are.
  bool SharesOwnerWithNewEdit(const LeverSteps& patch, int lever) const {
    return std::ranges::any_of(patch, [&](const auto& edit) {
      return !model_.patch.contains(edit.first) &&
             ShareAnOwner(lever, edit.first);
    });
  }

  // Wide edits do not add up either, and each upsets par in ways that only the
  // next round shows.
  bool IsSecondNewWideEdit(const LeverSteps& patch, int lever) const {
    return patcher_.levers()[lever].is_wide &&
           std::ranges::any_of(patch, [&](const auto& edit) {
             return !model_.patch.contains(edit.first) &&
                    patcher_.levers()[edit.first].is_wide;
           });
  }

  bool ShareAnOwner(int lever, int other) const {
    const std::vector<int>& owners = patcher_.levers()[lever].owners;
    return std::ranges::find_first_of(
               owners, patcher_.levers()[other].owners) != owners.end();
  }

  bool ClosesAGap(const LeverSteps& before, const LeverSteps& after) const {
    const std::vector<double> from = WorseningOf(before);
    const std::vector<double> to = WorseningOf(after);
    for (size_t term = 0; term < from.size(); ++term) {
      const double gap =
          model_.overshoots[term] + from[term] - model_.aims[term];
      if (gap > 0.5 && from[term] - to[term] > kLeastShareOfGap * gap)
        return true;
    }
    return false;
  }

  // Adds the edit that saves most, and returns whether there was one.
  bool Add(LeverSteps& patch) const {
    std::vector<std::pair<double, LeverSteps>> candidates;
    for (const auto& [lever, curve] : model_.curves) {
      if (patch.contains(lever) || curve.size() < 2 ||
          SharesOwnerWithNewEdit(patch, lever) ||
          IsSecondNewWideEdit(patch, lever))
        continue;
      LeverSteps start = patch;
      for (const auto& [other, step] : model_.patch) {
        if (ShareAnOwner(lever, other)) start[other] = step;
      }
      LeverSteps more = BestStep(start, lever);
      if (patcher_.CountEdits(more) <= most_edits_ && ClosesAGap(start, more))
        candidates.emplace_back(Cost(more), more);
    }
    std::ranges::sort(candidates);
    candidates.resize(std::min(candidates.size(), kRefittedCandidates));
    LeverSteps best = patch;
    for (const auto& [cost, more] : candidates) {
      LeverSteps refitted = Refit(more);
      if (Cost(refitted) < Cost(best)) best = std::move(refitted);
    }
    return std::exchange(patch, best) != best;
  }

  // Each of two edits may seem needless only because the other does the same,
  // so they are not dropped in one round.
  bool OverlapsDroppedEdit(const LeverSteps& patch, int lever) const {
    return model_.patch.contains(lever) &&
           std::ranges::any_of(model_.patch, [&](const auto& edit) {
             const int other = edit.first;
             return !patch.contains(other) &&
                    (ShareAnOwner(lever, other) ||
                     patcher_.levers()[lever].is_wide ||
                     patcher_.levers()[other].is_wide);
           });
  }

  // Drops the edit that the others best make up for, if that saves anything.
  bool Drop(LeverSteps& patch) const {
    LeverSteps best = patch;
    for (const auto& [lever, step] : patch) {
      if (!model_.curves.at(lever).contains(patcher_.levers()[lever].today) ||
          OverlapsDroppedEdit(patch, lever))
        continue;
      LeverSteps fewer = patch;
      fewer.erase(lever);
      fewer = Refit(fewer);
      if (Cost(fewer) < Cost(best)) best = std::move(fewer);
    }
    return std::exchange(patch, best) != best;
  }

  const ResponseModel model_;
  const Patcher& patcher_;
  const int most_edits_;
};

}  // namespace

double TermLoss(double excess) {
  if (excess <= 0) return 0;
  return excess < 2 ? excess * excess / 2 : 2 * excess - 2;
}

std::vector<double> ResponseModel::Predict(const Patcher& patcher,
                                           const LeverSteps& other) const {
  std::vector<double> predicted = overshoots;
  for (const auto& [lever, curve] : curves)
    AddResponse(curve, patcher.StepOf(other, lever), 1, predicted);
  return predicted;
}

double ResponseModel::Loss(const std::vector<double>& worsening) const {
  double loss = 0;
  for (size_t term = 0; term < aims.size(); ++term)
    loss += weights[term] *
            TermLoss(overshoots[term] + worsening[term] - aims[term]);
  return loss;
}

LeverSteps FitPatch(const ResponseModel& model, const Patcher& patcher,
                    int most_edits) {
  return PatchFitter(model, patcher, most_edits).Fit();
}

}  // namespace lanesim::meta
