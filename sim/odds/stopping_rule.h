// Decides when a sample of battles is large enough, and gives its intervals.
//
// A sample that stopped as soon as an ordinary 95% interval looked narrow would
// miss the truth more often than 5% of the time. So the sample is looked at
// only at a few sizes, which are fixed in advance, and those looks share the 5%
// among them. The chance that any of their intervals misses is then at most 5%,
// wherever the sample stops and however rare the outcome is.

#ifndef LANESIM_SIM_ODDS_STOPPING_RULE_H_
#define LANESIM_SIM_ODDS_STOPPING_RULE_H_

#include <algorithm>
#include <cstdint>
#include <vector>

namespace lanesim::odds {

// Holds a share of the battles, from 0 to 1, and its 95% confidence interval.
struct ShareEstimate {
  // Returns the distance from the share to the further end of its interval.
  double reach() const { return std::max(share - low, high - share); }

  double share = 0;
  double low = 0;
  double high = 0;
};

// A size at which a sample of independent battles may stop.
struct Look {
  // Returns the estimate for an outcome that `count` of the battles had.
  ShareEstimate Estimate(int64_t count) const;

  // This is even, so that each side leads half of the battles.
  int64_t battles = 0;
  // The most probability with which the interval misses the true share.
  double risk = 0;
};

// Returns the looks from the smallest. At the last one, no estimate reaches
// further than `precision`, which must be above 0.
std::vector<Look> PlanLooks(double precision);

// Returns the size of that last look.
int64_t LargestSample(double precision);

// Returns the value between `holds` and `fails` that is nearest to `fails` and
// for which `test` is still true. `test` must change only once between the two.
double Bisect(double holds, double fails, auto test) {
  for (int step = 0; step < 64; ++step) {
    const double middle = (holds + fails) / 2;
    (test(middle) ? holds : fails) = middle;
  }
  return holds;
}

}  // namespace lanesim::odds

#endif  // LANESIM_SIM_ODDS_STOPPING_RULE_H_
