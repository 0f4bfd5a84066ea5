// The queue gives the timers in the order that a plain list does.

#include "sim/engine/timer_queue.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "gtest/gtest.h"
#include "sim/base/random/random.h"
#include "sim/engine/limits.h"
#include "sim/engine/owner.h"
#include "sim/engine/timer.h"

namespace lanesim::engine {
namespace {

// Makes the same random changes to a queue and to a list of each owner's timer.
class QueueBesideList {
 public:
  QueueBesideList(TimerQueue& queue, uint64_t seed)
      : queue_(queue), random_(seed) {
    queue_.Reset();
    for (const OwnerId role : {kLeader, kFollower}) {
      owners_.push_back(role);
      for (int left = random_.Between(1, kMaxPlacements); left > 0; --left)
        owners_.push_back(UnitId(role, fielded_[role]++));
    }
    for (const OwnerId owner : owners_)
      queue_.Fill(owner, list_[owner] = AnyTimer(owner));
    queue_.ScanAll();
  }

  void ChangeATimer() {
    const OwnerId owner = random_.Pick(owners_);
    const Timer timer = AnyTimer(owner);
    Timer& listed = list_[owner];
    switch (random_.Between(0, 4)) {
      case 0:
        queue_.Set(owner, listed = timer);
        break;
      case 1:
        queue_.Offer(owner, timer);
        listed = std::min(listed, timer);
        break;
      case 2:
        queue_.Fill(owner, listed = std::max(listed, timer));
        break;
      case 3:
        queue_.Replace(owner, listed = timer);
        break;
      default:
        queue_.Cancel(owner);
        listed = Timer();
    }
  }

  void Summon(OwnerId role) {
    if (fielded_[role] == kMaxFielded) return;
    queue_.Cover(fielded_[role]);
    const OwnerId owner = UnitId(role, fielded_[role]++);
    owners_.push_back(owner);
    queue_.Set(owner, list_[owner] = AnyTimer(owner));
  }

  // Finds the next timer as the engine does, and gives its owner a new one.
  void CheckAndRunNext() {
    Timer next = queue_.Peek();
    for (int tries = 0; next.is_set() && next != list_[next.owner()]; ++tries) {
      ASSERT_LT(tries, 100);
      queue_.Rescan(next.owner());
      next = queue_.Peek();
    }
    ASSERT_EQ(next.bits(), std::ranges::min(list_, {}, &Timer::bits).bits());
    if (!next.is_set()) return;
    now_ = next.moment();
    const auto owner = static_cast<OwnerId>(next.owner());
    queue_.Replace(owner, list_[owner] = AnyTimer(owner));
  }

 private:
  // The waits are short, so that many timers tie.
  Timer AnyTimer(OwnerId owner) {
    return (now_ + Wait::Attack(random_.Between(1, 20))).WithOwner(owner);
  }

  TimerQueue& queue_;
  random::Random random_;
  std::array<Timer, kOwnerCount> list_;
  std::vector<OwnerId> owners_;
  std::array<uint32_t, 2> fielded_ = {};
  Timer now_ = Timer::At(0);
};

// One queue serves all the battles, so what a crowded one leaves behind must
// not reach the next.
TEST(TimerQueue, AlwaysLeadsToTheEarliestTimer) {
  TimerQueue queue;
  for (int battle = 0; battle < 400; ++battle) {
    SCOPED_TRACE(battle);
    QueueBesideList both(queue, battle);
    for (int event = 0; event < 200; ++event) {
      both.ChangeATimer();
      // Neither side summons, or one, or the other, or both.
      for (const OwnerId role : {kLeader, kFollower}) {
        if ((battle >> role & 1) != 0 && event % 4 == 0) both.Summon(role);
      }
      ASSERT_NO_FATAL_FAILURE(both.CheckAndRunNext());
    }
  }
}

}  // namespace
}  // namespace lanesim::engine
