// Queues the events. Each owner has one cell, which holds its earliest timer.
//
// Its capacity is the number of owners that the rules allow, so it cannot
// overflow. The cells, by owner id, are the leaves of a tree of minimums: four
// cells make a run, and four runs a group. An event redoes only the minimums
// above its owner's cell, with no branch that depends on the timers.
//
// Each event waits for the search of the one before, so the search's latency
// counts for more than its length. Its seven loads and the new timer therefore
// meet in just three rounds of comparisons, and none of the loads reads what
// the same event has stored.

#ifndef LANESIM_SIM_ENGINE_TIMER_QUEUE_H_
#define LANESIM_SIM_ENGINE_TIMER_QUEUE_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "sim/engine/limits.h"
#include "sim/engine/owner.h"
#include "sim/engine/timer.h"

namespace lanesim::engine {

// Every timer that is given to the queue must have its owner filled in.
class TimerQueue {
 public:
  // Empties the queue, with room for the banners and for any placements. Fill
  // and then ScanAll must follow.
  void Reset() {
    EmptyCells(kLeaders);
    EmptyCells(kFollowers);
    crowded_ = false;
  }

  // Makes room for the unit with this number, on either side.
  void Cover(uint32_t number) {
    if (crowded_ || UnitId(kLeader, number) < kGroupCells) return;
    crowded_ = true;
    for (size_t group = 0; group < kGroupCount; ++group) {
      if (group == kLeaders || group == kFollowers) continue;
      EmptyCells(group);
      ScanGroup(group);
    }
  }

  // Stores a cell without updating the minimums. The timer must be no earlier
  // than the cell's last, unless ScanAll or Set follows.
  void Fill(size_t owner, Timer timer) { cells_[owner] = timer; }
  // Works out the minimums at the start, before any call of Cover.
  [[gnu::always_inline]] void ScanAll() {
    next_ = Earlier(ScanGroup(kLeaders), ScanGroup(kFollowers));
  }

  void Set(size_t owner, Timer timer) {
    Fill(owner, timer);
    Lower(owner, timer);
  }
  // Keeps the earlier of the owner's timer and this one.
  void Offer(size_t owner, Timer timer) {
    cells_[owner] = Earlier(timer, cells_[owner]);
    Lower(owner, timer);
  }
  void Cancel(size_t owner) { Fill(owner, Timer()); }

  // Returns a timer that is no later than any in the queue, and is almost
  // always the earliest. If its owner has moved or cancelled it since, call
  // Rescan and look again.
  Timer Peek() const { return next_; }
  [[gnu::always_inline]] void Rescan(size_t owner) {
    Replace(owner, cells_[owner]);
  }
  // Sets the owner's timer, earlier or later, and redoes the minimums above it.
  [[gnu::always_inline]] void Replace(size_t owner, Timer timer) {
    // XOR with 1, 2 and 3 gives the three others of an aligned four.
    const size_t run = owner / 4;
    const size_t group = owner / kGroupCells;
    const Timer in_run = Earliest(cells_[owner ^ 1], cells_[owner ^ 2],
                                  cells_[owner ^ 3], timer);
    const Timer two_runs = Earlier(runs_[run ^ 1], runs_[run ^ 2]);
    const Timer last_run = runs_[run ^ 3];
    const Timer outside = LeastOutside(group);
    next_ = Earlier(in_run, Earlier(two_runs, Earlier(last_run, outside)));
    cells_[owner] = timer;
    runs_[run] = in_run;
    groups_[group] = Earlier(in_run, Earlier(two_runs, last_run));
  }

 private:
  static constexpr size_t kGroupCells = 16;
  static constexpr size_t kGroupCount =
      (kOwnerCount + kGroupCells - 1) / kGroupCells;
  // These two groups hold the banners and each side's first units.
  static constexpr size_t kLeaders = UnitId(kLeader, 0) / kGroupCells;
  static constexpr size_t kFollowers = UnitId(kFollower, 0) / kGroupCells;
  static_assert(UnitId(kLeader, kMaxPlacements) <= kGroupCells &&
                kMaxFielded % kGroupCells == 0);

  static Timer EarliestOfFour(const Timer* four) {
    return Earliest(four[0], four[1], four[2], four[3]);
  }

  void EmptyCells(size_t group) {
#pragma GCC unroll 16
    for (size_t cell = 0; cell < kGroupCells; ++cell)
      cells_[group * kGroupCells + cell] = Timer();
  }
  [[gnu::always_inline]] Timer ScanGroup(size_t group) {
#pragma GCC unroll 4
    for (size_t run = 4 * group; run < 4 * group + 4; ++run)
      runs_[run] = EarliestOfFour(&cells_[4 * run]);
    return groups_[group] = EarliestOfFour(&runs_[4 * group]);
  }
  [[gnu::always_inline]] Timer LeastOutside(size_t group) const {
    if (!crowded_) [[likely]]
      return groups_[group ^ kLeaders ^ kFollowers];
    Timer least;
    for (size_t other = 0; other < kGroupCount; ++other) {
      if (other != group) least = Earlier(least, groups_[other]);
    }
    return least;
  }
  void Lower(size_t owner, Timer timer) {
    runs_[owner / 4] = Earlier(timer, runs_[owner / 4]);
    groups_[owner / kGroupCells] = Earlier(timer, groups_[owner / kGroupCells]);
    next_ = Earlier(timer, next_);
  }

  alignas(64) std::array<Timer, kGroupCount * kGroupCells> cells_;
  // Each of these is a lower bound on the cells below it, and `next_` on all.
  std::array<Timer, kGroupCount * 4> runs_;
  std::array<Timer, kGroupCount> groups_;
  Timer next_;
  // This is true once summons have spilled into the other groups.
  bool crowded_ = false;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_TIMER_QUEUE_H_
