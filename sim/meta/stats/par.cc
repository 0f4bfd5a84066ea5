#include "sim/meta/stats/par.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace lanesim::meta {
namespace {

// The reach is this many median deviations, which is Tukey's usual 4.7 standard
// deviations, but stays within these bounds.
constexpr double kReachInDeviations = 7;
constexpr double kLeastReach = 0.08;
constexpr double kMostReach = 0.15;
// A line this steep must explain one more entry than a flat line does.
constexpr double kSteepSlope = 0.08;
// The line casts this many half votes for a rank's median, and an entry casts
// two. So entries that are far from the line outvote it only if they outnumber
// the rank's other entries by three.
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
    medians_[rank] = LowerMedian(values);
    for (const double value : values)
      deviations.push_back(std::abs(value - medians_[rank]));
  }
  reach_ = std::clamp(kReachInDeviations * LowerMedian(deviations), kLeastReach,
                      kMostReach);
  ChooseLine(strengths);
  FitFromLine(strengths);
}

void Par::FitFromLine(std::span<const RankedStrength> strengths) {
  RefineLine(strengths);
  for (const auto& [rank, values] : ByRank(strengths)) {
    std::vector<double> votes(kHalfVotesOfLine, line_.At(rank));
    for (const double value : values) votes.insert(votes.end(), 2, value);
    medians_[rank] = LowerMedian(votes);
  }
  StepFromMedians(strengths);
}

Par Par::Refitted(std::span<const RankedStrength> strengths) const {
  Par par = *this;
  par.RefineLine(strengths);
  par.StepFromMedians(strengths);
  return par;
}

double Par::Of(int rank) const {
  const auto found = pars_.find(rank);
  return found == pars_.end() ? line_.At(rank) : found->second;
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
  std::multimap<double, Line> by_misses;
  for (const auto& [first, first_median] : medians_) {
    for (const auto& [second, second_median] : medians_) {
      if (second < first) continue;
      const double slope =
          first == second ? 0
                          : (second_median - first_median) / (second - first);
      const Line line = {first_median - slope * first, slope};
      double missed = std::pow(slope / kSteepSlope, 2);
      for (const auto& [rank, strength] : strengths)
        missed += 1 - std::pow(Weight(strength - line.At(rank)), 1.5);
      by_misses.emplace(missed, line);
    }
  }
  line_ = by_misses.begin()->second;
  for (const auto& [missed, line] : by_misses) {
    if (missed < by_misses.begin()->first + 1) close_lines_.push_back(line);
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
      const double miss = strength - line_.At(rank);
      const double weight = Weight(miss);
      weights += weight;
      ranks += weight * rank;
      misses += weight * miss;
      squares += weight * rank * rank;
      products += weight * rank * miss;
    }
    // This is the same distrust of steep lines as in ChooseLine.
    const double stiffness = std::pow(reach_ / kSteepSlope, 2) / 3;
    const double turn =
        (products - ranks * misses / weights - stiffness * line_.slope) /
        (squares - ranks * ranks / weights + stiffness);
    line_.slope += turn;
    line_.intercept += (misses - turn * ranks) / weights;
  }
}

void Par::StepFromMedians(std::span<const RankedStrength> strengths) {
  pars_.clear();
  for (auto& [rank, values] : ByRank(strengths)) {
    double& par = pars_[rank] = medians_[rank];
    values.push_back(line_.At(rank));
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
  // Refitting keeps the medians. Otherwise, without one ordinary entry, a
  // rank's outliers might become its majority and so excuse each other.
  for (size_t i = 0; i < strengths.size(); ++i) {
    std::vector<RankedStrength> others(strengths.begin(), strengths.end());
    others.erase(others.begin() + i);
    without_each_.push_back(par_.Refitted(others));
  }
  for (const Par::Line& line : par_.close_lines_) {
    Par& other = with_close_lines_.emplace_back(par_);
    other.line_ = line;
    other.FitFromLine(strengths);
  }
}

Sway ParSway::Of(int rank, size_t kept) const {
  Sway sway;
  const auto include = [&](const Par& other) {
    const double move = other.Of(rank) - par_.Of(rank);
    sway = {std::max(sway.down, -move), std::max(sway.up, move)};
  };
  for (size_t i = 0; i < without_each_.size(); ++i) {
    if (i != kept) include(without_each_[i]);
  }
  std::ranges::for_each(with_close_lines_, include);
  return sway;
}

}  // namespace lanesim::meta
