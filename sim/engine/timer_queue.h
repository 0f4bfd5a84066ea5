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
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "sim/engine/limits.h"
#include "sim/engine/owner.h"
#include "sim/engine/timer.h"

namespace lanesim::engine {

class TimerQueue {
 public:
  // Empties the queue, and covers the first `units` units of each side. That is
  // at most kMaxPlacements.
  void Reset(uint32_t units) {
    cells_[kLeader] = cells_[kFollower] = ToCell(Timer());
    EmptyGroup(0);
    EmptyGroup(kGroup);
    EmptyGroup(2 * kGroup);
    static_assert(kMaxPlacements <= 3 * kGroup);
    covered_ = (units + kGroup - 1) / kGroup * kGroup;
  }

  // Also covers the unit with this number, which is the next to arrive.
  void Cover(uint32_t number) {
    if (number < covered_) return;
    EmptyGroup(covered_);
    covered_ += kGroup;
  }

  void Set(OwnerId owner, Timer timer) {
    cells_[owner] = ToCell(timer.WithOwner(owner));
  }
  void Cancel(OwnerId owner) { cells_[owner] = ToCell(Timer()); }

  // The earliest timer, with its owner. It stays in the queue.
  Timer Earliest() const {
    Pair least = Min(LeastOfGroup(0), Load(kLeader));
    if (covered_ > kGroup) {
      least = Min(least, LeastOfGroup(kGroup));
      for (size_t first = 2 * kGroup; first < covered_; first += kGroup) {
        least = Min(least, LeastOfGroup(first));
      }
    }
    return Timer::FromBits(
        std::bit_cast<uint64_t>(Min(least, Pair{least[1], least[1]})[0]));
  }

 private:
  // Cells are doubles because every x86-64 and Arm has a vector minimum for
  // them, and none for 64-bit integers before AVX-512. Positive doubles order
  // as their bits do, and nothing is ever computed with them.
  using Pair [[gnu::vector_size(16)]] = double;
  // Units are scanned this many from each side at a time.
  static constexpr uint32_t kGroup = 4;

  static double ToCell(Timer timer) {
    return std::bit_cast<double>(timer.bits());
  }
  static Pair Min(Pair a, Pair b) { return a < b ? a : b; }
  Pair Load(size_t first) const {
    Pair pair;
    std::memcpy(&pair, __builtin_assume_aligned(&cells_[first], sizeof pair),
                sizeof pair);
    return pair;
  }
  Pair LeastOfGroup(size_t first) const {
    const size_t leader = UnitId(kLeader, 0) + first;
    const size_t follower = UnitId(kFollower, 0) + first;
    return Min(Min(Load(leader), Load(leader + 2)),
               Min(Load(follower), Load(follower + 2)));
  }
  void EmptyGroup(size_t first) {
    for (const OwnerId role : {kLeader, kFollower}) {
      std::fill_n(&cells_[UnitId(role, 0) + first], kGroup, ToCell(Timer()));
    }
  }

  alignas(Pair) std::array<double, kOwnerCount> cells_;
  uint32_t covered_ = 0;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_TIMER_QUEUE_H_
