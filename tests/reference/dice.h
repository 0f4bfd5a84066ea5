// One side's rolls and picks (docs/rules.md, "Chance").

#ifndef LANESIM_TESTS_REFERENCE_DICE_H_
#define LANESIM_TESTS_REFERENCE_DICE_H_

#include <cstdint>

namespace lanesim::reference {

// Dice are not thread-safe.
class Dice {
 public:
  Dice() = default;
  Dice(bool counting, uint64_t state) : counting_(counting), state_(state) {}

  // Returns true `percent` times in 100. Counting dice (CHANCE_COUNTER) add up
  // the percentages in `counter`, so each thing rolled for needs its own.
  bool Roll(int64_t percent, int& counter) {
    if (percent <= 0) return false;
    if (percent >= 100) return true;
    if (!counting_) return static_cast<int64_t>(Draw(100)) < percent;
    counter += static_cast<int>(percent);
    if (counter < 100) return false;
    counter -= 100;
    return true;
  }

  // Returns a number from 0 to n - 1. `n` must be above 0.
  uint64_t Pick(uint64_t n) { return counting_ ? picks_++ % n : Draw(n); }

 private:
  uint64_t Draw(uint64_t n) {
    state_ += 0x9E3779B97F4A7C15;
    uint64_t z = state_;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    z = z ^ (z >> 31);
    return ((z >> 32) * n) >> 32;
  }

  bool counting_ = false;
  uint64_t state_ = 0;
  uint64_t picks_ = 0;
};

}  // namespace lanesim::reference

#endif  // LANESIM_TESTS_REFERENCE_DICE_H_
