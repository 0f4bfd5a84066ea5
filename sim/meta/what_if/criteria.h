// Reads an experiment's criteria, which are declared before it runs:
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

namespace lanesim::meta {

struct Criterion {
  // The criterion as it was written, and its "FILE:LINE".
  std::string text;
  std::string place;
  // True for `stop if`, which rejects the change when it is met. False for
  // `pass if`, which rejects the change when it is not met.
  bool stops = false;
  std::string metric;
  // Whether to test the metric's change, and not its value in the changed arm.
  bool of_change = false;
  // The entry, archetype or bot after the word `of`. It is empty for a metric
  // of the whole game, or to ask whether any entry meets the criterion.
  std::string of;
  bool above = false;
  double threshold = 0;
};

struct Metric {
  const char* name;
  // If this is set, each entry has its own value of the metric.
  bool of_entries = false;
  // A share is a fraction of 1, and its change is a difference. The change of
  // any other metric is relative.
  bool is_share = true;
  // Whether it is the rate of something that a small ladder may never show.
  bool is_rare = false;
};

// Parses `contents`, the text of the file `name`. Returns at least one
// criterion, or InvalidArgument with a line for each error.
absl::StatusOr<std::vector<Criterion>> ReadCriteria(
    const std::string& contents, const std::string& name,
    std::span<const Metric> metrics);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_CRITERIA_H_
