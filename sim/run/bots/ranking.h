// Keeps the few best of any number of values, without allocating.

#ifndef LANESIM_SIM_RUN_BOTS_RANKING_H_
#define LANESIM_SIM_RUN_BOTS_RANKING_H_

#include <array>
#include <span>

#include "sim/engine/limits.h"

namespace lanesim::run {

// The value with the highest key comes first, and values with equal keys stay
// in the order in which they were added.
template <typename T>
class Ranking {
 public:
  // `places` must be at most engine::kMaxPlacements.
  explicit Ranking(int places = engine::kMaxPlacements) : places_(places) {}

  void Add(double key, const T& value) {
    int rank = size_;
    for (; rank > 0 && keys_[rank - 1] < key; --rank) {
      keys_[rank] = keys_[rank - 1];
      values_[rank] = values_[rank - 1];
    }
    keys_[rank] = key;
    values_[rank] = value;
    if (size_ < places_) ++size_;
  }

  std::span<const T> best() const { return std::span(values_).first(size_); }

 private:
  int places_;
  int size_ = 0;
  // The element after the last place takes the value that drops out.
  std::array<double, engine::kMaxPlacements + 1> keys_ = {};
  std::array<T, engine::kMaxPlacements + 1> values_ = {};
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_RANKING_H_
