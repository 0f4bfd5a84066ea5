// Computes percentages, which are the only division in the rules.

#ifndef LANESIM_SIM_ENGINE_PERCENT_H_
#define LANESIM_SIM_ENGINE_PERCENT_H_

#include <algorithm>
#include <cstdint>

namespace lanesim::engine {

// Returns `pct`% of `amount`, rounded down. Neither may be negative.
//
// The compiler's own division by 100 must serve every 64-bit number, and takes
// two more steps. This one is exact for products below 2^57. Only a stat far
// past its ceiling has a larger one, and being 1 too high there changes
// nothing.
constexpr int64_t Percent(int64_t pct, int64_t amount) {
  constexpr uint64_t kHundredth = UINT64_MAX / 100 + 1;
  const auto product = static_cast<uint64_t>(pct * amount);
  return static_cast<int64_t>(__uint128_t{product} * kHundredth >> 64);
}

// Returns the total of a swing's modifier, such as splash, within its range.
constexpr uint16_t RateOf(int32_t total) {
  return static_cast<uint16_t>(std::clamp(total, 0, 1000));
}

// Computes a stat from its flat total (base included) and its percent total.
constexpr int64_t Scaled(int64_t flat, int32_t pct) {
  return Percent(100 + std::max(pct, -90), std::max<int64_t>(flat, 0));
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_PERCENT_H_
