#include "sim/meta/stats/par.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace lanesim::meta {
namespace {

// The reach is this many median deviations, which is Tukey's usual 4.7 standard
// deviations, and is at least kLeastReach.
constexpr double kReachInDeviations = 7;
constexpr double kLeastReach = 0.08;
// A line this steep must explain one more entry than a flat line does.
constexpr double kSteepSlope = 0.15;
// The line casts this many half votes for a rank's median, and an entry casts
// two. So it takes three entries that agree to outvote the line.
constexpr size_t kHalfVotesOfLine = 5;
constexpr int kRefinements = 60;
// A rank's par takes only a few steps away from its median. With many, a rank
// of two clusters would jump from one to the other at the slightest change.
constexpr int kStepsFromMedian = 2;
// This keeps a sum of weights above 0.
constexpr double kTiny = 1e-9;

// Returns the median. Of two middle values it takes the lower, because an
// entry can be far too strong more easily than far too weak.
double LowerMedian(std::vector<double> values) {
  const auto middle = values.begin() + (values.size() - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

std::map<int, std::vector<double>> ByRank(
    std::span<const RankedStrength> strengths) {
  std::map<int, std::vector<double>> of_rank;
  for (const auto& [rank, strength] : strengths)
    of_rank[rank].push_back(strength);
  return of_rank;
}

}  // namespace

Par::Par(std::span<const RankedStrength> strengths) {
  std::vector<double> deviations;
  for (const auto& [rank, values] : ByRank(strengths)) {
    pars_[rank] = LowerMedian(values);
    for (const double value : values)
      deviations.push_back(std::abs(value - pars_[rank]));
  }
  reach_ = std::max(kReachInDeviations * LowerMedian(deviations), kLeastReach);
  ChooseLine(strengths);
  RefineLine(strengths);
  FitRanks(strengths);
}

Par Par::Refitted(std::span<const RankedStrength> strengths) const {
  Par par = *this;
  par.RefineLine(strengths);
  par.FitRanks(strengths);
  return par;
}

double Par::Of(int rank) const {
  const auto found = pars_.find(rank);
  return found == pars_.end() ? Line(rank) : found->second;
}

// This is Tukey's biweight.
double Par::Weight(double distance) const {
  const double near =
      std::max(0.0, 1 - distance * distance / (reach_ * reach_));
  return near * near;
}

// Tries the lines through the medians of each two ranks, and the flat line
// through each one, and keeps the line that misses the fewest entries.
void Par::ChooseLine(std::span<const RankedStrength> strengths) {
  double fewest = std::numeric_limits<double>::infinity();
  for (const auto& [first, first_median] : pars_) {
    for (const auto& [second, second_median] : pars_) {
      const double slope =
          first == second ? 0
                          : (second_median - first_median) / (second - first);
      const double intercept = first_median - slope * first;
      double missed = std::pow(slope / kSteepSlope, 2);
      for (const auto& [rank, strength] : strengths)
        missed +=
            1 - std::pow(Weight(strength - intercept - slope * rank), 1.5);
      if (missed >= fewest) continue;
      fewest = missed;
      intercept_ = intercept;
      slope_ = slope;
    }
  }
}

void Par::RefineLine(std::span<const RankedStrength> strengths) {
  for (int round = 0; round < kRefinements; ++round) {
    // These are the weighted sums for a regression of the misses on the ranks.
    double weights = kTiny;
    double ranks = 0;
    double misses = 0;
    double squares = 0;
    double products = 0;
    for (const auto& [rank, strength] : strengths) {
      const double miss = strength - Line(rank);
      const double weight = Weight(miss);
      weights += weight;
      ranks += weight * rank;
      misses += weight * miss;
      squares += weight * rank * rank;
      products += weight * rank * miss;
    }
    // The added term keeps the slope still if only one rank has any weight.
    const double turn = (products - ranks * misses / weights) /
                        (squares - ranks * ranks / weights + 0.01);
    slope_ += turn;
    intercept_ += (misses - turn * ranks) / weights;
  }
}

void Par::FitRanks(std::span<const RankedStrength> strengths) {
  pars_.clear();
  for (auto& [rank, values] : ByRank(strengths)) {
    std::vector<double> votes(kHalfVotesOfLine, Line(rank));
    for (const double value : values) votes.insert(votes.end(), 2, value);
    double& par = pars_[rank] = LowerMedian(votes);
    values.push_back(Line(rank));
    for (int step = 0; step < kStepsFromMedian; ++step) {
      double weights = 0;
      double pull = 0;
      for (const double value : values) {
        weights += Weight(value - par);
        pull += Weight(value - par) * (value - par);
      }
      par += pull / (weights + kTiny);
    }
  }
}

ParSway::ParSway(Par par, std::span<const RankedStrength> strengths)
    : par_(std::move(par)) {
  for (size_t i = 0; i < strengths.size(); ++i) {
    std::vector<RankedStrength> others(strengths.begin(), strengths.end());
    others.erase(others.begin() + i);
    without_.push_back(par_.Refitted(others));
  }
}

Sway ParSway::Of(int rank, size_t kept) const {
  Sway sway;
  for (size_t i = 0; i < without_.size(); ++i) {
    if (i == kept) continue;
    const double move = without_[i].Of(rank) - par_.Of(rank);
    sway = {std::max(sway.down, -move), std::max(sway.up, move)};
  }
  return sway;
}

}  // namespace lanesim::meta
