// A seeded source of test inputs. A seed gives the same numbers under every
// compiler and library, which the standard distributions do not promise. To
// keep that, never draw twice among the arguments of one call.

#ifndef LANESIM_TESTS_SUPPORT_RANDOM_H_
#define LANESIM_TESTS_SUPPORT_RANDOM_H_

#include <cstdint>
#include <initializer_list>

namespace lanesim::support {

// SplitMix64. Not thread-safe.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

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

  // True `percent` times in 100.
  bool Percent(int percent) { return Between(0, 99) < percent; }

  // An element of a list that is not empty.
  template <typename List>
  const auto& Pick(const List& list) {
    return list[Between(0, static_cast<int>(list.size()) - 1)];
  }

  template <typename T>
  T OneOf(std::initializer_list<T> values) {
    return values.begin()[Next() % values.size()];
  }

 private:
  uint64_t state_;
};

}  // namespace lanesim::support

#endif  // LANESIM_TESTS_SUPPORT_RANDOM_H_
