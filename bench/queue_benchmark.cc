// Compares the engine's event queue with a binary heap. One item is one event:
// finding the earliest timer, and setting its owner's next one. The argument is
// the number of units on each side.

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

// A heap with TimerQueue's interface, for owners that set a timer only when
// their last one has run. A real battle also moves and cancels timers, which
// would cost a heap more.
class HeapQueue
    : std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> {
 public:
  void Reset() { c.clear(); }
  void Set(OwnerId /*owner*/, Timer timer) { push(timer.bits()); }
  Timer Peek() const { return Timer::FromBits(top()); }
  void Replace(OwnerId owner, Timer timer) {
    pop();
    Set(owner, timer);
  }
};

// Supplies random waits, too many for a branch predictor to learn their order.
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
    queue.Reset();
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
