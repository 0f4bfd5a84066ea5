// Reads the goals of `lanesim balance` (docs/balance.md): criteria, and lines
// that say what the solver may change.
//
//   pass if par_distance < 6%
//   lock units.one_sin
//   keep units.*.attack between 50% and 150%
//   at most 20 edits

#ifndef LANESIM_SIM_META_BALANCE_GOALS_H_
#define LANESIM_SIM_META_BALANCE_GOALS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/meta/balance/number_bounds.h"
#include "sim/meta/what_if/criteria.h"

namespace lanesim::meta {

inline constexpr int kDefaultMostEdits = 30;

struct Goals {
  // Each criterion is one goal. Its `of` is resolved.
  std::vector<Criterion> criteria;
  NumberBounds bounds;
  int most_edits = kDefaultMostEdits;
  // The lines that are not criteria, as they were written.
  std::vector<std::string> restrictions;
};

// Parses `contents`, the text of the file `name`. An error is InvalidArgument,
// with a line for each fault. Thread-safe.
absl::StatusOr<Goals> ReadGoals(const std::string& contents,
                                const std::string& name,
                                const v1::Catalog& catalog);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_GOALS_H_
