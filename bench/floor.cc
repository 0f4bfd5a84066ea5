#include "bench/floor.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/engine/limits.h"

namespace lanesim::bench {

int64_t PlayPlainAttacks(std::span<const PlainUnit> a,
                         std::span<const PlainUnit> b, int32_t time_limit_ms) {
  // A timer is its due time, with its unit's index in the low bits.
  constexpr uint32_t kIndexes = 32;
  static_assert(2 * engine::kMaxPlacements <= kIndexes);
  const uint32_t end = (time_limit_ms + 1) * kIndexes;

  // The arrays hold side A from its first unit, and then side B in reverse.
  // Only a side's first standing unit can fall, so the standing units are
  // always the range from `first` to `last`.
  std::array<int32_t, kIndexes> hp;
  std::array<const PlainUnit*, kIndexes> units;
  std::array<uint32_t, kIndexes> timers;
  size_t first = 0;
  size_t last = a.size() + b.size() - 1;
  for (size_t i = first; i <= last; ++i) {
    units[i] = i < a.size() ? &a[i] : &b[last - i];
    hp[i] = units[i]->hp;
    timers[i] = units[i]->interval_ms * kIndexes + i;
  }

  int64_t swings = 0;
  while (first < a.size() && last >= a.size()) {
    uint32_t next = end;
    for (size_t i = first; i <= last; ++i) next = std::min(next, timers[i]);
    if (next == end) break;
    const size_t attacker = next % kIndexes;
    const size_t target = attacker < a.size() ? last : first;
    timers[attacker] = next + units[attacker]->interval_ms * kIndexes;
    ++swings;
    hp[target] -= units[attacker]->attack;
    if (hp[target] > 0) continue;
    if (target == first) {
      ++first;
    } else {
      --last;
    }
  }
  return swings;
}

}  // namespace lanesim::bench
