// Queues the events. Each owner has one cell, which holds its earliest timer.
//
// Its capacity is the number of owners that the rules allow, so it cannot
// overflow. Setting, moving and cancelling are each a store. The cells form
// three groups, the banners and each side's units, and an event scans only its
// owner's. For a dozen cells that is quicker than keeping a heap, and has no
// branch that depends on the timers.
//
// Each event waits for the scan of the one before, so the scan's latency counts
// for more than its length. That is why it reads one cell at a time: a vector
// load of a cell that has just been stored would wait for the store to retire.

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

// Every timer that is given to the queue must have its owner filled in.
class TimerQueue {
 public:
  // Empties the queue, and makes its scans cover the first `units` units of
  // each side. `units` is at most kMaxPlacements.
  void Reset(uint32_t units) {
    static_assert(kMaxPlacements <= 3 * kRun);
    cells_[kLeader] = cells_[kFollower] = ToPacked(Timer());
    EmptyRun(0);
    EmptyRun(kRun);
    EmptyRun(2 * kRun);
    covered_ = (units + kRun - 1) / kRun * kRun;
  }

  // Extends the scans to the unit with this number, the next to arrive.
  void Cover(uint32_t number) {
    if (number < covered_) return;
    EmptyRun(covered_);
    covered_ += kRun;
  }

  // Stores a cell without updating the minimums. The timer must be no earlier
  // than the cell's last, unless ScanAll follows.
  void Fill(size_t owner, Timer timer) { cells_[owner] = ToPacked(timer); }
  [[gnu::always_inline]] void ScanAll() {
    least_[kLeaders] = ScanUnits(kLeaders);
    least_[kFollowers] = ScanUnits(kFollowers);
    RescanBanners();
  }

  void Set(size_t owner, Timer timer) {
    Fill(owner, timer);
    Lower(owner, ToPacked(timer));
  }
  // Keeps the earlier of the owner's timer and this one.
  void Offer(size_t owner, Timer timer) {
    cells_[owner] = Min(ToPacked(timer), cells_[owner]);
    Lower(owner, ToPacked(timer));
  }
  void Cancel(size_t owner) { Fill(owner, Timer()); }

  // Returns a timer that is no later than any in the queue, and is almost
  // always the earliest. If its owner has moved or cancelled it since, call
  // Rescan and look again.
  Timer Peek() const { return FromPacked(next_); }
  [[gnu::always_inline]] void Rescan(size_t owner) {
    if (IsBanner(owner)) [[unlikely]] {
      RescanBanners();
    } else {
      RescanUnits(GroupOf(owner));
    }
  }
  // Sets the next timer of the owner whose earliest timer has started to run.
  [[gnu::always_inline]] void Replace(size_t owner, Timer timer) {
    if (IsBanner(owner)) [[unlikely]] {
      Fill(owner, timer);
      RescanBanners();
      return;
    }
    // The scan leaves the new timer out, so that it need not wait for it.
    const size_t group = GroupOf(owner);
    Cancel(owner);
    const Packed own = ToPacked(timer);
    const Packed outside = Min(own, LeastOutside(group));
    const Packed rest = ScanUnits(group);
    next_ = Min(outside, rest);
    least_[group] = Min(rest, own);
    cells_[owner] = own;
  }

 private:
  // Cells are doubles because their minimum is one instruction, and that of
  // integers three. Positive doubles order as their bits do, and nothing is
  // ever computed with them.
  using Packed = double;
  // Units are scanned this many at a time.
  static constexpr uint32_t kRun = 4;
  // The groups are numbered so that an id gives its group in two steps.
  static constexpr size_t kBanners = 0;
  static constexpr size_t kLeaders = kMaxFielded;
  static constexpr size_t kFollowers = 2 * kLeaders;
  static constexpr size_t kIdToGroup = kLeaders - kFirstUnitId;

  static size_t GroupOf(size_t owner) {
    return (owner + kIdToGroup) & (kLeaders | kFollowers);
  }
  static Packed ToPacked(Timer timer) {
    return std::bit_cast<Packed>(timer.bits());
  }
  static Timer FromPacked(Packed cell) {
    return Timer::FromBits(std::bit_cast<uint64_t>(cell));
  }
  static Packed Min(Packed a, Packed b) { return a < b ? a : b; }

  void Lower(size_t owner, Packed timer) {
    Packed& least = least_[GroupOf(owner)];
    least = Min(timer, least);
    next_ = Min(timer, next_);
  }
  void RescanBanners() {
    least_[kBanners] = Min(cells_[kLeader], cells_[kFollower]);
    next_ = Min(Min(least_[kLeaders], least_[kFollowers]), least_[kBanners]);
  }
  Packed LeastOutside(size_t group) const {
    return Min(least_[group ^ (kLeaders | kFollowers)], least_[kBanners]);
  }
  [[gnu::always_inline]] void RescanUnits(size_t group) {
    const Packed others = LeastOutside(group);
    const Packed least = least_[group] = ScanUnits(group);
    next_ = Min(others, least);
  }
  [[gnu::always_inline]] Packed ScanUnits(size_t group) const {
    const Packed* units = &cells_[group - kIdToGroup];
    Packed least = LeastOfRun(units);
    if (covered_ <= kRun) return least;
    least = Min(least, LeastOfRun(units + kRun));
    if (covered_ <= 2 * kRun) return least;
    least = Min(least, LeastOfRun(units + 2 * kRun));
    // Only summons come this far.
    for (size_t first = 3 * kRun; first < covered_; first += kRun) [[unlikely]]
      least = Min(least, LeastOfRun(units + first));
    return least;
  }
  static Packed LeastOfRun(const Packed* run) {
    return Min(Min(run[0], run[1]), Min(run[2], run[3]));
  }
  void EmptyRun(size_t first) {
    for (const OwnerId role : {kLeader, kFollower})
      std::fill_n(&cells_[UnitId(role, 0) + first], kRun, ToPacked(Timer()));
  }

  alignas(16) std::array<Packed, kOwnerCount> cells_ = {};
  // `least_[group]` is a lower bound on that group's cells, and `next_` on all.
  std::array<Packed, kFollowers + 1> least_ = {};
  Packed next_ = 0;
  uint32_t covered_ = 0;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_TIMER_QUEUE_H_
