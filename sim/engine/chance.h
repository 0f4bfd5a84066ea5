// Makes one side's random rolls and picks (docs/rules.md, "Chance").

#ifndef LANESIM_SIM_ENGINE_CHANCE_H_
#define LANESIM_SIM_ENGINE_CHANCE_H_

#include <cstdint>

#include "sim/engine/inputs.h"

namespace lanesim::engine {

class Dice {
 public:
  Dice() = default;
  Dice(Chance mode, uint64_t seed)
      : state_(mode == Chance::kSeeded ? seed : 0), mode_(mode) {}

  // Returns a number below `n`, which must be at least 1.
  uint32_t Pick(uint32_t n) {
    if (mode_ == Chance::kCounter) return static_cast<uint32_t>(state_++ % n);
    // The generator is SplitMix64.
    uint64_t z = state_ += kStep;
    if (n == 1) {
      ++forced_picks_;
      return 0;
    }
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    z ^= z >> 31;
    return static_cast<uint32_t>((z >> 32) * n >> 32);
  }

  // Returns true `pct` times in 100. Chance::kCounter keeps its remainder in
  // `counter`, so each thing that is rolled for needs its own.
  bool Roll(int32_t pct, uint8_t& counter) {
    if (pct >= 100) return true;
    if (pct <= 0) return false;
    if (mode_ == Chance::kSeeded) return Pick(100) < static_cast<uint32_t>(pct);
    const int32_t sum = counter + pct;
    counter = static_cast<uint8_t>(sum % 100);
    return sum >= 100;
  }

  // Returns whether another seed could have changed any answer so far. `seed`
  // must be the one that was passed to the constructor.
  bool Mattered(uint64_t seed) const {
    return mode_ == Chance::kSeeded && state_ != seed + forced_picks_ * kStep;
  }

 private:
  static constexpr uint64_t kStep = 0x9E3779B97F4A7C15;

  // The generator's state or, under Chance::kCounter, the number of picks.
  uint64_t state_ = 0;
  Chance mode_ = Chance::kSeeded;
  // Counts the draws that had only one possible answer.
  uint32_t forced_picks_ = 0;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_CHANCE_H_
