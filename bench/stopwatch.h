// Reads the wall and CPU clocks for the benchmarks. Thread-safe.

#ifndef LANESIM_BENCH_STOPWATCH_H_
#define LANESIM_BENCH_STOPWATCH_H_

#include <cstdint>
#include <ctime>

namespace lanesim::bench {

inline int64_t Nanoseconds(clockid_t clock) {
  timespec time = {};
  clock_gettime(clock, &time);
  return time.tv_sec * int64_t{1'000'000'000} + time.tv_nsec;
}

// Returns the nanoseconds that pass on `clock` while `work` runs.
int64_t Time(const auto& work, clockid_t clock = CLOCK_MONOTONIC) {
  const int64_t start = Nanoseconds(clock);
  work();
  return Nanoseconds(clock) - start;
}

}  // namespace lanesim::bench

#endif  // LANESIM_BENCH_STOPWATCH_H_
