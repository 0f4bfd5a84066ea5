// The event queue beside a binary heap. An item is one event: find the earliest
// timer and set its owner's next. The argument is the units of each side.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <queue>
#include <random>
#include <vector>

#include "benchmark/benchmark.h"
#include "sim/engine/limits.h"
#include "sim/engine/owner.h"
#include "sim/engine/timer.h"
#include "sim/engine/timer_queue.h"

namespace lanesim::bench {
namespace {

using engine::OwnerId;
using engine::Timer;
using engine::Wait;

// TimerQueue's interface, for owners that set a timer only when theirs has run.
// A battle also moves and cancels timers, which would cost a heap more.
class HeapQueue
    : std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> {
 public:
  void Reset(uint32_t /*units*/) { c.clear(); }
  void Set(OwnerId /*owner*/, Timer timer) { push(timer.bits()); }
  Timer Peek() const { return Timer::FromBits(top()); }
  void Replace(OwnerId owner, Timer timer) {
    pop();
    Set(owner, timer);
  }
};

// More waits than a branch predictor can learn the order of.
class RandomWaits {
 public:
  RandomWaits() {
    std::mt19937 random;
    for (Wait& wait : waits_) wait = Wait::Attack(400 + random() % 2000);
  }
  Wait Next() { return waits_[next_++ % kCount]; }

 private:
  static constexpr size_t kCount = 1 << 18;
  std::vector<Wait> waits_ = std::vector<Wait>(kCount);
  size_t next_ = 0;
};

template <typename Kind>
void Queue(benchmark::State& state) {
  constexpr int kEventsPerBattle = 64;
  const auto units = static_cast<uint32_t>(state.range(0));
  RandomWaits waits;
  Kind queue;
  while (state.KeepRunningBatch(kEventsPerBattle)) {
    queue.Reset(units);
    for (uint32_t number = 0; number < units; ++number) {
      for (const OwnerId role : {engine::kLeader, engine::kFollower}) {
        const OwnerId owner = engine::UnitId(role, number);
        queue.Set(owner, (Timer::At(0) + waits.Next()).WithOwner(owner));
      }
    }
    if constexpr (requires { queue.ScanAll(); }) queue.ScanAll();
    for (int event = 0; event < kEventsPerBattle; ++event) {
      const Timer next = queue.Peek();
      const OwnerId owner = next.owner();
      queue.Replace(owner, (next.moment() + waits.Next()).WithOwner(owner));
    }
    benchmark::DoNotOptimize(queue.Peek());
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(Queue<engine::TimerQueue>)->DenseRange(4, engine::kMaxPlacements, 4);
BENCHMARK(Queue<HeapQueue>)->DenseRange(4, engine::kMaxPlacements, 4);

}  // namespace
}  // namespace lanesim::bench
