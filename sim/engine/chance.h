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
      : stream_(seed, role),
        log_(log),
        role_(role),
        mode_(mode),
        plain_(mode == Chance::kSeeded && log == nullptr) {}

  // Returns a number below `n`, which must be from 1 to 100. `alike` gives, for
  // any such number, the range of those that would have the same effect.
  [[gnu::always_inline]] uint32_t Pick(uint32_t n, auto alike) {
    if (!plain_) [[unlikely]]
      return CountOrLogPick(n, alike);
    forced_picks_ += alike(0).high == n ? 1 : 0;
    return stream_.Take(n);
  }
  // Picks a number whose every value has its own effect.
  [[gnu::always_inline]] uint32_t Pick(uint32_t n) {
    return Pick(n, [](uint32_t value) { return ValueRange{value, value + 1}; });
  }

  // Returns true `pct` times in 100. Chance::kCounter keeps its remainder in
  // `counter`, so each thing that is rolled for needs its own.
  [[gnu::always_inline]] bool Roll(uint32_t pct, uint8_t& counter) {
    if (pct == 0 || pct >= 100) return pct != 0;
    if (!plain_) [[unlikely]]
      return CountOrLogRoll(pct, counter);
    return stream_.Take(100) < pct;
  }

  // Returns whether another seed could have changed any answer so far. `seed`
  // must be the one that was passed to the constructor.
  bool Mattered(uint64_t seed) const {
    return stream_ != Stream(seed, role_, forced_picks_);
  }

 private:
  // These two serve Chance::kCounter, and a battle whose draws are logged.
  [[gnu::noinline]] uint32_t CountOrLogPick(uint32_t n, auto alike) {
    if (mode_ == Chance::kCounter) return static_cast<uint32_t>(picks_++ % n);
    return LogPick(n, alike);
  }
  [[gnu::noinline]] bool CountOrLogRoll(uint32_t pct, uint8_t& counter) {
    if (mode_ == Chance::kCounter) {
      const uint32_t sum = counter + pct;
      counter = static_cast<uint8_t>(sum % 100);
      return sum >= 100;
    }
    const auto alike = [pct](uint32_t value) {
      return value < pct ? ValueRange{0, pct} : ValueRange{pct, 100};
    };
    return LogPick(100, alike) < pct;
  }
  uint32_t LogPick(uint32_t n, auto alike) {
    ++picks_;
    const uint32_t drawn = stream_.Take(n);
    if (alike(0).high == n) {
      ++forced_picks_;
      return drawn;
    }
    const uint32_t value = log_->ValueFor(drawn);
    log_->Add(role_, picks_, n, alike(value));
    return value;
  }

  Stream stream_;
  // Picks are counted only if the dice are not plain.
  uint64_t picks_ = 0;
  // Counts the picks that had only one possible effect.
  uint64_t forced_picks_ = 0;
  DrawLog* log_ = nullptr;
  OwnerId role_ = kLeader;
  Chance mode_ = Chance::kSeeded;
  bool plain_ = true;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_CHANCE_H_
