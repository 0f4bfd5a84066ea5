// An experiment's criteria, which are declared before it is run:
//
//   stop if win_time_change > 12%
//   pass if score_change of archetype.area < -2%
//
// docs/what-if.md gives the metrics. All functions are thread-safe.

#ifndef LANESIM_SIM_META_WHAT_IF_CRITERIA_H_
#define LANESIM_SIM_META_WHAT_IF_CRITERIA_H_

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/what_if.pb.h"

namespace lanesim::meta {

struct Criterion {
  // As it was written, and where.
  std::string text;
  std::string place;
  bool stops = false;
  std::string metric;
  // Whether it is about the metric's change, rather than its value afterwards.
  bool of_change = false;
  // An entry or an archetype. Empty for a metric of the whole game, and to ask
  // whether any entry meets it.
  std::string of;
  bool above = false;
  double threshold = 0;
};

struct Metric {
  const char* name;
  // Whether each entry has one.
  bool of_entries = false;
  // Whether it is a fraction of 1. Otherwise its change is relative.
  bool is_share = true;
};

// InvalidArgument lists each bad line of the file `name`. There is at least
// one.
absl::StatusOr<std::vector<Criterion>> ReadCriteria(
    const std::string& contents, const std::string& name,
    std::span<const Metric> metrics);

// Sets the report's criteria and verdict from its comparisons. Each criterion's
// `of` must be empty or "KIND.ID".
void JudgeCriteria(const std::vector<Criterion>& criteria,
                   v1::ExperimentReport& report);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_CRITERIA_H_
