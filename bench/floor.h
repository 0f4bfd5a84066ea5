// The floor is a battle loop with plain attacks alone. It is not the game: it
// has no abilities, statuses, defense, criticals or tie-break. It shows what an
// event costs when there are no rules to follow. Thread-safe.

#ifndef LANESIM_BENCH_FLOOR_H_
#define LANESIM_BENCH_FLOOR_H_

#include <cstdint>
#include <span>

namespace lanesim::bench {

struct PlainUnit {
  int32_t hp = 0;
  int32_t attack = 0;
  int32_t interval_ms = 0;
};

// Every unit strikes the first standing enemy at each of its intervals, until a
// side has fallen or `time_limit_ms` has passed. Returns the number of swings.
// A side has 1 to engine::kMaxPlacements units, whose HP and interval are
// above 0.
int64_t PlayPlainAttacks(std::span<const PlainUnit> a,
                         std::span<const PlainUnit> b, int32_t time_limit_ms);

}  // namespace lanesim::bench

#endif  // LANESIM_BENCH_FLOOR_H_
