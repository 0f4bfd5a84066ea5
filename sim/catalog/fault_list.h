// Collects the faults of some input, so that one error can report them all.
// `Place` says where a fault is, such as a field's path or a table's cell.

#ifndef LANESIM_SIM_CATALOG_FAULT_LIST_H_
#define LANESIM_SIM_CATALOG_FAULT_LIST_H_

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace lanesim::catalog {

// The list is not thread-safe.
template <typename Place>
class FaultList {
 public:
  // Faults past this many are only counted.
  static constexpr int kMaxListed = 100;

  struct Fault {
    Place place;
    std::string cause;
  };

  void Add(Place place, std::string cause) {
    if (!full()) listed_.push_back({std::move(place), std::move(cause)});
    ++count_;
  }

  bool empty() const { return count_ == 0; }
  // Once the list is full, a caller may skip wording a cause that is costly.
  bool full() const { return count_ >= kMaxListed; }
  // The count includes the faults that are not listed.
  int64_t count() const { return count_; }
  const std::vector<Fault>& listed() const { return listed_; }

  // Sorts the listed faults by what `key_of` returns for each, stably.
  void SortBy(auto key_of) { std::ranges::stable_sort(listed_, {}, key_of); }

  // Returns OK if there are no faults, and otherwise InvalidArgument with the
  // line that `line_of` gives for each. An empty line leaves its fault out.
  absl::Status ToStatus(
      absl::FunctionRef<std::string(const Fault&)> line_of) const {
    if (empty()) return absl::OkStatus();
    std::vector<std::string> lines;
    std::ranges::transform(listed_, std::back_inserter(lines), line_of);
    // Unlisted faults might be left out too, so count them only if none was.
    if (std::erase(lines, "") == 0 && count_ > kMaxListed)
      lines.push_back(absl::StrCat("and ", count_ - kMaxListed, " more"));
    return absl::InvalidArgumentError(absl::StrJoin(lines, "\n"));
  }

 private:
  std::vector<Fault> listed_;
  int64_t count_ = 0;
};

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_FAULT_LIST_H_
