// The event queue: one cell per owner, holding that owner's earliest timer.
//
// Its capacity is the number of owners that the rules allow, so it cannot
// overflow. Setting, moving and cancelling are each a store. Finding the
// earliest timer scans the cells in use, which for a battle's dozen or two is
// quicker than keeping a heap, and has no branch that depends on the timers.
//
// The scan runs one event ahead. The processor can then work on it during the
// current event, and knows the next one when it recovers from a branch that it
// guessed wrongly.

#ifndef LANESIM_SIM_ENGINE_TIMER_QUEUE_H_
#define LANESIM_SIM_ENGINE_TIMER_QUEUE_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "sim/engine/limits.h"
#include "sim/engine/owner.h"
#include "sim/engine/timer.h"

namespace lanesim::engine {

// Every timer given to it has its owner filled in.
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

  // Fills a cell after Reset. Call Rescan after the last.
  void Fill(size_t owner, Timer timer) { cells_[owner] = ToCell(timer); }
  void Rescan() { next_ = Scan(); }

  void Set(size_t owner, Timer timer) {
    Fill(owner, timer);
    next_ = Earlier(next_, timer);
  }
  // Keeps the earlier of the owner's timer and this one.
  void Offer(size_t owner, Timer timer) {
    Set(owner, Earlier(FromCell(cells_[owner]), timer));
  }
  void Cancel(size_t owner) { Fill(owner, Timer()); }

  // No later than any timer in the queue, and almost always the earliest. If
  // its owner has moved or cancelled it since, Rescan and look again.
  Timer Peek() const { return next_; }
  // Set, for the owner of the earliest timer once that has started to run.
  [[gnu::always_inline]] void Replace(size_t owner, Timer timer) {
    Fill(owner, timer);
    next_ = Scan();
  }

 private:
  // Cells are doubles because every x86-64 and Arm has a vector minimum for
  // them, and none for 64-bit integers before AVX-512. Positive doubles order
  // as their bits do, and nothing is ever computed with them.
  using Pair [[gnu::vector_size(16), gnu::may_alias]] = double;
  // Units are scanned this many from each side at a time.
  static constexpr uint32_t kGroup = 4;

  static double ToCell(Timer timer) {
    return std::bit_cast<double>(timer.bits());
  }
  static Timer FromCell(double cell) {
    return Timer::FromBits(std::bit_cast<uint64_t>(cell));
  }
  static Pair Min(Pair a, Pair b) { return a < b ? a : b; }

  [[gnu::always_inline]] Timer Scan() const {
    Pair least = Min(LeastOfGroup(0), PairAt(kLeader));
    if (covered_ > kGroup) {
      least = Min(least, LeastOfGroup(kGroup));
      if (covered_ > 2 * kGroup) least = Min(least, LeastOfGroup(2 * kGroup));
      if (covered_ > 3 * kGroup) [[unlikely]] {
        for (size_t first = 3 * kGroup; first < covered_; first += kGroup) {
          least = Min(least, LeastOfGroup(first));
        }
      }
    }
    return FromCell(Min(least, Pair{least[1], least[1]})[0]);
  }
  Pair PairAt(size_t owner) const {
    return reinterpret_cast<const Pair*>(cells_.data())[owner / 2];
  }
  Pair LeastOfGroup(size_t first) const {
    const size_t leader = UnitId(kLeader, 0) + first;
    const size_t follower = UnitId(kFollower, 0) + first;
    return Min(Min(PairAt(leader), PairAt(leader + 2)),
               Min(PairAt(follower), PairAt(follower + 2)));
  }
  void EmptyGroup(size_t first) {
    for (const OwnerId role : {kLeader, kFollower}) {
      std::fill_n(&cells_[UnitId(role, 0) + first], kGroup, ToCell(Timer()));
    }
  }

  alignas(Pair) std::array<double, kOwnerCount> cells_;
  Timer next_;
  uint32_t covered_ = 0;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_TIMER_QUEUE_H_
