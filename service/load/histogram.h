// Counts durations in fixed memory, to report their percentiles.
//
// Each power of two is divided into 128 equal buckets, as in HdrHistogram, and
// a percentile is reported as the top of its bucket. So it is never too low,
// and less than 1/128 (0.8%) too high. The maximum is exact.

#ifndef LANESIM_SERVICE_LOAD_HISTOGRAM_H_
#define LANESIM_SERVICE_LOAD_HISTOGRAM_H_

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

namespace lanesim::load {

using Nanos = std::chrono::nanoseconds;

// Not thread-safe.
class Histogram {
 public:
  Histogram();

  // `duration` must not be negative.
  void Add(Nanos duration);

  int64_t count() const { return count_; }

  // Returns the smallest duration that `per_mille` thousandths (1 to 1000) of
  // the samples do not exceed. `failed` more samples count as slower than all
  // that were added. Returns nothing if the percentile falls among those, or if
  // there are no samples.
  std::optional<Nanos> Percentile(int per_mille, int64_t failed = 0) const;

 private:
  std::vector<int64_t> buckets_;
  int64_t count_ = 0;
  Nanos max_{0};
};

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_HISTOGRAM_H_
