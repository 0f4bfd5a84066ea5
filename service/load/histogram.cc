#include "service/load/histogram.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

namespace lanesim::load {
namespace {

// A bucket keeps this many of a duration's leading bits.
constexpr int kKeptBits = 8;
constexpr int kBucketsPerDoubling = 1 << (kKeptBits - 1);

int BucketOf(Nanos duration) {
  const uint64_t value = duration.count();
  const int dropped =
      std::max<int>(std::bit_width(value), kKeptBits) - kKeptBits;
  return dropped * kBucketsPerDoubling + static_cast<int>(value >> dropped);
}

Nanos TopOfBucket(int bucket) {
  const int dropped = std::max(bucket / kBucketsPerDoubling - 1, 0);
  const uint64_t kept = bucket - dropped * kBucketsPerDoubling;
  return Nanos(((kept + 1) << dropped) - 1);
}

}  // namespace

Histogram::Histogram() : buckets_(BucketOf(Nanos::max()) + 1) {}

void Histogram::Add(Nanos duration) {
  ++buckets_[BucketOf(duration)];
  ++count_;
  max_ = std::max(max_, duration);
}

std::optional<Nanos> Histogram::Percentile(int per_mille,
                                           int64_t failed) const {
  const int64_t rank = ((count_ + failed) * per_mille + 999) / 1000;
  if (rank == 0 || rank > count_) return std::nullopt;
  int bucket = 0;
  int64_t seen = buckets_[0];
  while (seen < rank) seen += buckets_[++bucket];
  return std::min(TopOfBucket(bucket), max_);
}

}  // namespace lanesim::load
