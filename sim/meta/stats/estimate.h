// Computes confidence intervals and p-values, and controls the false discovery
// rate. All functions are thread-safe.

#ifndef LANESIM_SIM_META_STATS_ESTIMATE_H_
#define LANESIM_SIM_META_STATS_ESTIMATE_H_

#include <limits>
#include <span>
#include <vector>

#include "lanesim/v1/estimate.pb.h"

namespace lanesim::meta {

inline constexpr double kFalseDiscoveryRate = 0.05;
// An estimate from fewer players than this is "thin", and gets no verdict.
inline constexpr int kMinPlayers = 10;

// Gives the values that a figure can take. Its interval is clamped to them.
struct Bounds {
  double low = -1;
  double high = 1;
};
inline constexpr Bounds kShare = {0, 1};
inline constexpr Bounds kDifference = {-1, 1};
inline constexpr Bounds kUnbounded = {-std::numeric_limits<double>::max(),
                                      std::numeric_limits<double>::max()};

// Rounds to six decimal places, which is the precision of a report.
double Rounded(double value);

// Returns `value` with a 95% Student's t interval, or with no interval if
// `degrees_of_freedom` is under 1. The caller sets `count` and `thin`.
v1::Estimate EstimateWithInterval(double value, double std_error,
                                  double degrees_of_freedom, Bounds bounds);

// Estimates the weighted mean of independent `values`, which must not be empty.
// Without `weights`, all count alike.
v1::Estimate MeanOf(std::span<const double> values, Bounds bounds,
                    std::span<const double> weights = {});

// Works like MeanOf, but counts the values of one player as one sample.
// `players` has a number for each value.
v1::Estimate MeanOverPlayers(std::span<const double> values, Bounds bounds,
                             std::span<const double> weights,
                             std::span<const int> players);

// Widens an interval so that it and those of `count` - 1 other estimates all
// hold at once 95 times in 100, by Bonferroni's correction.
v1::Estimate AmongMany(v1::Estimate estimate, int count, Bounds bounds);

// Widens the interval of a share that was measured on that many independent
// samples. It allows for a kind of sample that is too rare to have been drawn,
// so a rate with no occurrence does not get an interval of 0% to 0%.
void AllowForUnseen(double samples, v1::Estimate& share);
// Does the same for the change in a share.
void AllowForUnseenChange(double samples, v1::Estimate& change);

// Estimates `after` minus `before`, treating the two as independent.
v1::Estimate Difference(const v1::Estimate& after, const v1::Estimate& before);

// Returns the two-sided p-value of the null hypothesis that the true value is
// within `margin` of `centre`. It is 1 for a thin estimate.
double PValue(const v1::Estimate& estimate, double centre, double margin);

// Returns the Benjamini-Hochberg adjusted p-values, in the same order.
// Rejecting the hypotheses at or under a rate keeps the expected share of false
// discoveries within that rate.
std::vector<double> QValues(const std::vector<double>& p_values);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_STATS_ESTIMATE_H_
