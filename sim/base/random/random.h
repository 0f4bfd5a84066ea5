// Makes seeded random choices for everything outside a battle. A seed gives the
// same numbers under every compiler and library, which the standard
// distributions do not promise. To keep that, never draw twice among the
// arguments of one call, since compilers evaluate them in different orders.

#ifndef LANESIM_SIM_BASE_RANDOM_RANDOM_H_
#define LANESIM_SIM_BASE_RANDOM_RANDOM_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>

namespace lanesim::random {

// The generator is SplitMix64. Not thread-safe.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  // Derives a separate sequence of numbers from `seed` for each list of `keys`.
  Random(uint64_t seed, std::initializer_list<int64_t> keys) : state_(seed) {
    for (const int64_t key : keys) state_ = Next() ^ static_cast<uint64_t>(key);
  }

  // Returns the seed with which a new Random would continue this sequence.
  uint64_t state() const { return state_; }

  uint64_t Next() {
    uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  // Returns a number from `low` to `high`, both included.
  int Between(int low, int high) {
    const uint64_t span = int64_t{high} - low + 1;
    return low + static_cast<int>(Next() % span);
  }

  // Returns an index into a list of `size` elements. `size` must not be 0.
  int Below(size_t size) { return static_cast<int>(Next() % size); }

  // Returns true `percent` times in 100, on average.
  bool Percent(int percent) { return Between(0, 99) < percent; }

  // Returns true once in `n` times, on average. `n` must be positive.
  bool OneIn(int n) { return Below(n) == 0; }

  // Returns an element of `list`, which must not be empty.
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
