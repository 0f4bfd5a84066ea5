#include "sim/meta/balance/number_bounds.h"

#include <algorithm>
#include <cmath>

#include "absl/hash/hash.h"

namespace lanesim::meta {
namespace {

// Returns the path, and each entry, list or message that encloses it.
std::vector<catalog::Path> EnclosingPaths(const catalog::Path& number) {
  std::vector<catalog::Path> paths;
  for (catalog::Path path = number; !path.empty(); path.pop_back()) {
    paths.push_back(path);
    if (path.back().index == catalog::Step::kWhole) continue;
    paths.push_back(path);
    paths.back().back().index = catalog::Step::kWhole;
  }
  return paths;
}

}  // namespace

size_t PathHash::operator()(const catalog::Path& path) const {
  size_t hash = 0;
  for (const auto& [field, index] : path)
    hash = absl::HashOf(hash, field, index);
  return hash;
}

NumberRange NumberBounds::RangeOf(const catalog::Path& number,
                                  int32_t today) const {
  // This keeps 110% of 100 from being rounded down to 109.
  constexpr double kSlack = 1e-6;
  double low = NumberRange().low;
  double high = NumberRange().high;
  bool allowed = allowed_.empty();
  for (const catalog::Path& path : EnclosingPaths(number)) {
    allowed = allowed || allowed_.contains(path);
    const auto found = bounds_.find(path);
    if (found == bounds_.end()) continue;
    for (const Bound& bound : found->second) {
      const double unit = bound.relative ? today : 1;
      low = std::max(low, std::min(bound.low * unit, bound.high * unit));
      high = std::min(high, std::max(bound.low * unit, bound.high * unit));
    }
  }
  if (!allowed) return {today, today};
  return {static_cast<int32_t>(std::ceil(low - kSlack)),
          static_cast<int32_t>(std::floor(high + kSlack))};
}

}  // namespace lanesim::meta
