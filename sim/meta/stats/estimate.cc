#include "sim/meta/stats/estimate.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace lanesim::meta {
namespace {

// Boost would otherwise work in long double, which is many times slower.
using StudentsT = boost::math::students_t_distribution<
    double, boost::math::policies::policy<
                boost::math::policies::promote_double<false>>>;

// Returns the upper limit of a rate that occurred in none of the samples. It is
// the one-sided 95% Jeffreys limit, through its chi-squared approximation.
double UnseenShare(double samples) {
  constexpr double kHalfChiSquared = 1.9207;
  return -std::expm1(-kHalfChiSquared / (samples + 0.25));
}

void Reach(double low, double high, v1::Estimate& estimate) {
  if (!estimate.has_low()) return;
  estimate.set_low(std::min(estimate.low(), Rounded(low)));
  estimate.set_high(std::max(estimate.high(), Rounded(high)));
}

}  // namespace

double Rounded(double value) {
  // Adding 0.0 turns -0 into 0.
  return std::round(value * 1e6) / 1e6 + 0.0;
}

v1::Estimate EstimateWithInterval(double value, double std_error,
                                  double degrees_of_freedom, Bounds bounds) {
  v1::Estimate estimate;
  estimate.set_value(Rounded(value));
  if (degrees_of_freedom < 1) return estimate;
  const double reach =
      std_error * boost::math::quantile(StudentsT(degrees_of_freedom), 0.975);
  estimate.set_low(Rounded(std::max(value - reach, bounds.low)));
  estimate.set_high(Rounded(std::min(value + reach, bounds.high)));
  estimate.set_std_error(Rounded(std_error));
  estimate.set_degrees_of_freedom(Rounded(degrees_of_freedom));
  return estimate;
}

v1::Estimate MeanOf(std::span<const double> values, Bounds bounds,
                    std::span<const double> weights) {
  const auto weight_at = [&](size_t i) {
    return weights.empty() ? 1 : weights[i];
  };
  double sum = 0;
  double weight = 0;
  double squared_weight = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    sum += weight_at(i) * values[i];
    weight += weight_at(i);
    squared_weight += weight_at(i) * weight_at(i);
  }
  const double mean = sum / weight;
  double squares = 0;
  for (size_t i = 0; i < values.size(); ++i)
    squares += std::pow(weight_at(i) * (values[i] - mean) / weight, 2);
  const double effective = weight * weight / squared_weight;
  v1::Estimate estimate = EstimateWithInterval(
      mean,
      effective > 1 ? std::sqrt(squares * effective / (effective - 1)) : 0,
      effective - 1, bounds);
  estimate.set_count(static_cast<int32_t>(values.size()));
  estimate.set_thin(Rounded(effective) < kMinPlayers);
  return estimate;
}

v1::Estimate MeanOverPlayers(std::span<const double> values, Bounds bounds,
                             std::span<const double> weights,
                             std::span<const int> players) {
  std::map<int, std::pair<double, double>> sums;
  for (size_t i = 0; i < values.size(); ++i) {
    auto& [sum, weight] = sums[players[i]];
    sum += weights[i] * values[i];
    weight += weights[i];
  }
  std::vector<double> means;
  std::vector<double> player_weights;
  for (const auto& [player, sum] : sums) {
    means.push_back(sum.first / sum.second);
    player_weights.push_back(sum.second);
  }
  v1::Estimate estimate = MeanOf(means, bounds, player_weights);
  estimate.set_count(static_cast<int32_t>(values.size()));
  return estimate;
}

v1::Estimate AmongMany(v1::Estimate estimate, int count, Bounds bounds) {
  if (!estimate.has_low() || count < 2) return estimate;
  const double reach =
      estimate.std_error() *
      boost::math::quantile(StudentsT(estimate.degrees_of_freedom()),
                            1 - 0.025 / count);
  Reach(std::max(estimate.value() - reach, bounds.low),
        std::min(estimate.value() + reach, bounds.high), estimate);
  return estimate;
}

void AllowForUnseen(double samples, v1::Estimate& share) {
  const double unseen = UnseenShare(samples);
  const double seen = share.value() * (1 - unseen);
  Reach(seen, seen + unseen, share);
}

void AllowForUnseenChange(double samples, v1::Estimate& change) {
  const double unseen = UnseenShare(samples);
  const double seen = change.value() * (1 - unseen);
  Reach(seen - unseen, seen + unseen, change);
}

v1::Estimate Difference(const v1::Estimate& after, const v1::Estimate& before) {
  v1::Estimate change = EstimateWithInterval(
      after.value() - before.value(),
      std::hypot(after.std_error(), before.std_error()),
      std::min(after.degrees_of_freedom(), before.degrees_of_freedom()),
      kUnbounded);
  change.set_count(std::min(after.count(), before.count()));
  change.set_thin(after.thin() || before.thin());
  return change;
}

double PValue(const v1::Estimate& estimate, double centre, double margin) {
  if (estimate.thin() || !estimate.has_low()) return 1;
  const double distance = std::abs(estimate.value() - centre);
  if (estimate.std_error() == 0) return distance > margin ? 0 : 1;
  const StudentsT t(estimate.degrees_of_freedom());
  // This is the chance of so large a distance if the true value is at the edge
  // of the margin.
  return boost::math::cdf(t, (margin - distance) / estimate.std_error()) +
         boost::math::cdf(t, (-margin - distance) / estimate.std_error());
}

std::vector<double> QValues(const std::vector<double>& p_values) {
  std::vector<size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return p_values[i]; });
  std::vector<double> q_values(p_values.size());
  double least = 1;
  for (size_t rank = order.size(); rank > 0; --rank) {
    least = std::min(least, p_values[order[rank - 1]] * order.size() / rank);
    q_values[order[rank - 1]] = least;
  }
  return q_values;
}

}  // namespace lanesim::meta
