// Makes one side's random rolls and picks (docs/rules.md, "Chance").

#ifndef LANESIM_SIM_ENGINE_CHANCE_H_
#define LANESIM_SIM_ENGINE_CHANCE_H_

#include <cstdint>

#include "sim/engine/draws.h"
#include "sim/engine/inputs.h"
#include "sim/engine/owner.h"

namespace lanesim::engine {

class Dice {
 public:
  Dice() = default;
  // `log` may be null.
  Dice(Chance mode, uint64_t seed, OwnerId role, DrawLog* log)
      : seed_(seed), log_(log), role_(role), mode_(mode) {}

  // Returns a number below `n`, which must be from 1 to 100. `alike` gives, for
  // any such number, the range of those that would have the same effect.
  [[gnu::always_inline]] uint32_t Pick(uint32_t n, auto alike) {
    if (mode_ == Chance::kCounter) return static_cast<uint32_t>(picks_++ % n);
    ++picks_;
    if (alike(0).high == n) return 0;
    mattered_ = true;
    uint32_t value = DrawnValue(seed_, role_, picks_, n);
    if (log_ != nullptr) [[unlikely]] {
      value = log_->ValueFor(value);
      log_->Add(role_, picks_, n, alike(value));
    }
    return value;
  }
  // Picks a number whose every value has its own effect.
  [[gnu::always_inline]] uint32_t Pick(uint32_t n) {
    return Pick(n, [](uint32_t value) { return ValueRange{value, value + 1}; });
  }

  // Returns true `pct` times in 100. Chance::kCounter keeps its remainder in
  // `counter`, so each thing that is rolled for needs its own.
  [[gnu::always_inline]] bool Roll(int32_t pct, uint8_t& counter) {
    if (pct >= 100) return true;
    if (pct <= 0) return false;
    if (mode_ == Chance::kSeeded) {
      const auto cut = static_cast<uint32_t>(pct);
      return Pick(100, [cut](uint32_t value) {
               return value < cut ? ValueRange{0, cut} : ValueRange{cut, 100};
             }) < cut;
    }
    const int32_t sum = counter + pct;
    counter = static_cast<uint8_t>(sum % 100);
    return sum >= 100;
  }

  // Returns whether another seed could have changed any answer so far.
  bool mattered() const { return mattered_; }

 private:
  uint64_t seed_ = 0;
  uint64_t picks_ = 0;
  DrawLog* log_ = nullptr;
  OwnerId role_ = kLeader;
  Chance mode_ = Chance::kSeeded;
  bool mattered_ = false;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_CHANCE_H_
