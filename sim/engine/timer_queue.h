// The event queue: one cell per owner, holding that owner's earliest timer.
//
// Its capacity is the number of owners that the rules allow, so it cannot
// overflow. Setting, moving and cancelling are all one store. Finding the next
// timer scans the cells in use, which for a battle's dozen or two is quicker
// than keeping a heap, and has no branch that depends on the timers.

#ifndef LANESIM_SIM_ENGINE_TIMER_QUEUE_H_
#define LANESIM_SIM_ENGINE_TIMER_QUEUE_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "sim/engine/owner.h"
#include "sim/engine/timer.h"

namespace lanesim::engine {

class TimerQueue {
 public:
  // Empties the queue.
  void Clear() {
    cells_.fill(ToCell(Timer()));
    width_ = kStep;
  }

  // Makes Earliest() look at the first `units` units of each side.
  void Cover(uint32_t units) { width_ = std::max(width_, units); }

  void Set(OwnerId owner, Timer timer) {
    cells_[owner] = ToCell(timer.WithOwner(owner));
  }

  // The earliest timer, with its owner. It stays in the queue.
  Timer Earliest() const {
    Pair least = Load(kLeader);
    uint32_t number = 0;
    do {
      const OwnerId first = UnitId(kLeader, number);
      const OwnerId second = UnitId(kFollower, number);
      least = Min(least, Min(Min(Load(first), Load(first + 2)),
                             Min(Load(second), Load(second + 2))));
      number += kStep;
    } while (number < width_);
    return FromCell(Min(least, Pair{least[1], least[0]})[0]);
  }

 private:
  // Cells are doubles because every x86-64 and Arm has a vector minimum for
  // them, and none for 64-bit integers before AVX-512. Positive doubles order
  // as their bits do, and nothing is ever computed with them. The bias keeps
  // them from being subnormal, which a host program may have set to read as 0.
  using Pair [[gnu::vector_size(16)]] = double;
  static constexpr uint64_t kBias = uint64_t{1} << 52;
  static constexpr uint32_t kStep = 4;

  static double ToCell(Timer timer) {
    return std::bit_cast<double>(timer.bits() + kBias);
  }
  static Timer FromCell(double cell) {
    return Timer::FromBits(std::bit_cast<uint64_t>(cell) - kBias);
  }
  static Pair Min(Pair a, Pair b) { return a < b ? a : b; }
  Pair Load(OwnerId first) const {
    Pair pair;
    std::memcpy(&pair, __builtin_assume_aligned(&cells_[first], sizeof pair),
                sizeof pair);
    return pair;
  }

  alignas(Pair) std::array<double, kOwnerCount> cells_;
  uint32_t width_ = kStep;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_TIMER_QUEUE_H_
