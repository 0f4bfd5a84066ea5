// Checks the precision that a request asks for, and says what it may cost. The
// budget depends on nothing else, so every server gives the same answer.

#ifndef LANESIM_SIM_ODDS_BUDGET_H_
#define LANESIM_SIM_ODDS_BUDGET_H_

#include <cstdint>

#include "absl/status/statusor.h"

namespace lanesim::odds {

inline constexpr double kDefaultPrecision = 0.01;
inline constexpr double kCoarsestPrecision = 0.5;

struct Budget {
  // Returns the most battles in a walk that fails and the sample that follows.
  int64_t most_battles() const;

  double precision = kDefaultPrecision;
  // A tree with more different battles than this is sampled.
  int64_t max_leaves = 0;
  int64_t largest_sample = 0;
};

// A `precision` of 0 means the default. Returns an error about the field
// "precision": InvalidArgument if it is out of range, and ResourceExhausted if
// it could take more than `max_battles`.
absl::StatusOr<Budget> BudgetFor(double precision, int64_t max_battles);

}  // namespace lanesim::odds

#endif  // LANESIM_SIM_ODDS_BUDGET_H_
