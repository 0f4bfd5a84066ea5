#include "service/server/calls/fair_pool.h"

#include <algorithm>
#include <mutex>
#include <thread>
#include <utility>

namespace lanesim::server {

void FairPool::Post(const Party& party, Tier tier, Turn turn) {
  {
    const std::scoped_lock lock(mutex_);
    const auto queue = queues_.try_emplace({party, tier}).first;
    auto& [turns, place, running] = queue->second;
    turns.push_back(std::move(turn));
    if (turns.size() == 1) {
      place.first = std::max(place.first, last_bill_);
      LineUp(queue);
    }
  }
  // There is one task for each turn, but the task chooses which turn it runs.
  executor_.Post([this] { RunNext(); });
}

void FairPool::RunNext() {
  if (yields_) std::this_thread::yield();
  std::unique_lock lock(mutex_);
  const Queues::iterator queue = waiting_.extract(waiting_.begin()).mapped();
  auto& [turns, place, running] = queue->second;
  last_bill_ = std::max(last_bill_, place.first);
  Turn turn = std::move(turns.front());
  turns.pop_front();
  ++running;
  LineUp(queue);
  lock.unlock();

  const double cost = turn();
  // The turn may hold the last reference to a call, which is slow to free.
  turn = nullptr;

  lock.lock();
  waiting_.erase(place);
  place.first += cost;
  LineUp(queue);
  if (--running == 0 && turns.empty()) queues_.erase(queue);
  // Small bills keep their precision.
  if (queues_.empty()) last_bill_ = 0;
}

void FairPool::LineUp(Queues::iterator queue) {
  if (queue->second.turns.empty()) return;
  queue->second.place.second = ++last_serial_;
  waiting_.emplace(queue->second.place, queue);
}

}  // namespace lanesim::server
