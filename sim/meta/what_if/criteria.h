// Reads an experiment's criteria, which are declared before it runs:
//
//   stop if win_time_change > 12%
//   pass if score_change of archetype.area < -2%
//   pass if median_time from day 16 > 8s
//
// docs/what-if.md gives the metrics. All functions are thread-safe.

#ifndef LANESIM_SIM_META_WHAT_IF_CRITERIA_H_
#define LANESIM_SIM_META_WHAT_IF_CRITERIA_H_

#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace lanesim::meta {

struct DayRange {
  static constexpr int kNoLast = std::numeric_limits<int>::max();

  bool Has(int day) const { return day >= first && day <= last; }

  // Returns the range as a criterion writes it, or "" for the default one.
  std::string ToString() const;

  friend bool operator==(const DayRange&, const DayRange&) = default;

  // Only the default range has the decks without a day.
  int first = 0;
  int last = kNoLast;
};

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
  DayRange days = {};
  bool above = false;
  double threshold = 0;
  // Whether it is one of the two sides of a line with `within`.
  bool within = false;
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
  // If this is set, the metric is the greatest of that metric's figures. For
  // `par_distance` their signs do not count.
  const char* worst_of = nullptr;
};

// Reads a line that is no criterion, given its text. Returns nothing if the
// line is not of its kind either.
using OtherLineReader =
    std::function<std::optional<absl::Status>(const std::string&)>;

// Parses `contents`, the text of the file `name`. Returns at least one
// criterion, or InvalidArgument with a line for each error. A line with
// `within` gives two criteria, one for each side.
absl::StatusOr<std::vector<Criterion>> ReadCriteria(
    const std::string& contents, const std::string& name,
    std::span<const Metric> metrics,
    const OtherLineReader& read_other = nullptr);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_CRITERIA_H_
