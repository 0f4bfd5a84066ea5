// Intervals, tests and the control of false discoveries. Thread-safe.

#ifndef LANESIM_SIM_META_STATS_ESTIMATE_H_
#define LANESIM_SIM_META_STATS_ESTIMATE_H_

#include <limits>
#include <span>
#include <vector>

#include "lanesim/v1/estimate.pb.h"

namespace lanesim::meta {

inline constexpr double kFalseDiscoveryRate = 0.05;
// With fewer decks behind it, a figure is thin.
inline constexpr int kMinDecks = 10;

// An interval is cut to what its figure can be.
struct Bounds {
  double low = -1;
  double high = 1;
};
inline constexpr Bounds kShare = {0, 1};
inline constexpr Bounds kDifference = {-1, 1};
inline constexpr Bounds kUnbounded = {-std::numeric_limits<double>::max(),
                                      std::numeric_limits<double>::max()};

// To six places, which is all that a report shows of a figure.
double Rounded(double value);

// With Student's t interval, unless `degrees_of_freedom` is under 1. The caller
// sets `count` and `thin`.
v1::Estimate EstimateWithInterval(double value, double std_error,
                                  double degrees_of_freedom, Bounds bounds);

// The weighted mean of independent `values`, of which there is at least one.
// Without `weights`, all count alike.
v1::Estimate MeanOf(std::span<const double> values, Bounds bounds,
                    std::span<const double> weights = {});

// `after` less `before`, taken as independent.
v1::Estimate Difference(const v1::Estimate& after, const v1::Estimate& before);

// Tests that the truth is within `margin` of `centre`. 1 for a thin estimate.
double PValue(const v1::Estimate& estimate, double centre, double margin);

// Benjamini and Hochberg's adjustment: rejecting those at or under a rate keeps
// the expected share of false discoveries within it.
std::vector<double> QValues(const std::vector<double>& p_values);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_STATS_ESTIMATE_H_
