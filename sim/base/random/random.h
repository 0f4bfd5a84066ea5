// Seeded choices, outside a battle. A seed gives the same numbers under every
// compiler and library, which the standard distributions do not promise. To
// keep that, never draw twice among the arguments of one call.

#ifndef LANESIM_SIM_BASE_RANDOM_RANDOM_H_
#define LANESIM_SIM_BASE_RANDOM_RANDOM_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>

namespace lanesim::random {

// SplitMix64. Not thread-safe.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  // A stream of its own for each list of `keys`.
  Random(uint64_t seed, std::initializer_list<int64_t> keys) : state_(seed) {
    for (const int64_t key : keys) state_ = Next() ^ static_cast<uint64_t>(key);
  }

  // A Random with this seed goes on from here.
  uint64_t state() const { return state_; }

  uint64_t Next() {
    uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  // From `low` to `high`, both included.
  int Between(int low, int high) {
    const uint64_t span = int64_t{high} - low + 1;
    return low + static_cast<int>(Next() % span);
  }

  // An index into a list of `size`, which is not 0.
  int Below(size_t size) { return static_cast<int>(Next() % size); }

  // True `percent` times in 100.
  bool Percent(int percent) { return Between(0, 99) < percent; }

  // Returns true once in `n` times, on average. `n` must be positive.
  bool OneIn(int n) { return Below(n) == 0; }

  // An element of a list that is not empty.
  template <typename List>
  const auto& Pick(const List& list) {
    return list[Below(list.size())];
  }
  template <typename T>
  T OneOf(std::initializer_list<T> values) {
    return values.begin()[Below(values.size())];
  }

  template <typename List>
  void Shuffle(List& list) {
    for (size_t left = list.size(); left > 1; --left)
      std::swap(list[left - 1], list[Below(left)]);
  }

 private:
  uint64_t state_;
};

}  // namespace lanesim::random

#endif  // LANESIM_SIM_BASE_RANDOM_RANDOM_H_
