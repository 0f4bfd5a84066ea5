#include "sim/odds/stopping_rule.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace lanesim::odds {
namespace {

// The last look has the largest part of the risk, since it sets the cost of a
// close pairing. The earlier ones divide theirs evenly.
constexpr double kRiskOfLastLook = 0.03;
constexpr double kRiskOfEarlyLooks = 0.02;

// Returns the Kullback-Leibler divergence between two shares, which is the
// evidence that each battle gives against `truth`. `seen` must be above 0.
double Divergence(double seen, double truth) {
  return seen * std::log(seen / truth) +
         (1 - seen) * (std::log1p(-seen) - std::log1p(-truth));
}

// Returns the total evidence that chance exceeds with probability `risk`.
double CriticalEvidence(double risk) {
  return Bisect(100, 0, [risk](double evidence) {
    return std::erfc(std::sqrt(evidence)) <= risk;
  });
}

// Returns the upper end of the likelihood-ratio interval for one battle more
// than `count`. That extra battle makes the end safe at any count, even 0.
double UpperEnd(int64_t count, int64_t battles, double evidence) {
  if (count + 1 >= battles) return 1;
  const auto size = static_cast<double>(battles);
  const double seen = static_cast<double>(count + 1) / size;
  return Bisect(1, seen, [&](double truth) {
    return size * Divergence(seen, truth) >= evidence;
  });
}

}  // namespace

ShareEstimate Look::Estimate(int64_t count) const {
  const double evidence = CriticalEvidence(risk);
  return {.share = static_cast<double>(count) / static_cast<double>(battles),
          .low = 1 - UpperEnd(battles - count, battles, evidence),
          .high = UpperEnd(count, battles, evidence)};
}

int64_t LargestSample(double precision) {
  // A divergence is at least twice the squared distance. So n battles give a
  // reach of at most 1 / n + width / sqrt(n), which this solves for n.
  static const double kWidth = std::sqrt(CriticalEvidence(kRiskOfLastLook) / 2);
  const double root =
      (kWidth + std::sqrt(kWidth * kWidth + 4 * precision)) / (2 * precision);
  // The cap prevents overflow. No machine could play so many.
  constexpr double kMostPairs = 1e18;
  return 2 *
         static_cast<int64_t>(std::min(std::ceil(root * root / 2), kMostPairs));
}

std::vector<Look> PlanLooks(double precision) {
  // With fewer battles than this over `precision`, even an outcome that was
  // never seen would have too wide an interval.
  constexpr double kLeastUseful = 7;
  std::vector<Look> looks = {{LargestSample(precision), kRiskOfLastLook}};
  for (int64_t pairs = looks[0].battles / 4;
       2 * static_cast<double>(pairs) * precision >= kLeastUseful; pairs /= 2)
    looks.push_back({2 * pairs});
  const auto early = static_cast<double>(looks.size() - 1);
  for (size_t i = 1; i < looks.size(); ++i)
    looks[i].risk = kRiskOfEarlyLooks / early;
  std::ranges::reverse(looks);
  return looks;
}

}  // namespace lanesim::odds
