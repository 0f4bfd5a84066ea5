// Keeps the locks and the bounds that a designer has put on a catalog's
// numbers.

#ifndef LANESIM_SIM_META_BALANCE_NUMBER_BOUNDS_H_
#define LANESIM_SIM_META_BALANCE_NUMBER_BOUNDS_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "sim/catalog/path.h"

namespace lanesim::meta {

struct PathHash {
  size_t operator()(const catalog::Path& path) const;
};

// Both ends are included.
struct NumberRange {
  friend bool operator==(const NumberRange&, const NumberRange&) = default;

  int32_t low = std::numeric_limits<int32_t>::min();
  int32_t high = std::numeric_limits<int32_t>::max();
};

// A path stands for all the numbers at or under it. Only the const method is
// thread-safe.
class NumberBounds {
 public:
  // It must include today's value.
  struct Bound {
    double low = 0;
    double high = 0;
    // Whether the ends are factors of today's value.
    bool relative = false;
  };

  void Keep(const catalog::Path& path, const Bound& bound) {
    bounds_[path].push_back(bound);
  }

  // Once this has been called, all that no call names is locked.
  void ChangeOnly(const catalog::Path& path) { allowed_.insert(path); }

  // Returns the values that the number may take, which include `today`.
  NumberRange RangeOf(const catalog::Path& number, int32_t today) const;

 private:
  absl::flat_hash_map<catalog::Path, std::vector<Bound>, PathHash> bounds_;
  absl::flat_hash_set<catalog::Path, PathHash> allowed_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_NUMBER_BOUNDS_H_
