#include "service/server/calls/fair_pool.h"

#include <algorithm>
#include <mutex>
#include <thread>
#include <utility>

namespace lanesim::server {

void FairPool::Post(const Party& party, Tier tier, const void* call,
                    Turn turn) {
  {
    const std::scoped_lock lock(mutex_);
    Add(party, tier, call, std::move(turn));
  }
  // There is one task for each turn, but the task chooses which turn it runs.
  executor_.Post([this] { RunNext(); });
}

void FairPool::Hurry(const Party& party, Tier tier, const void* call) {
  const std::scoped_lock lock(mutex_);
  const auto queue = queues_.find({party, tier});
  if (queue == queues_.end()) return;
  auto& [turns, place, running] = queue->second;
  for (auto& [owner, turn] : turns) {
    if (owner == call) Add({}, Tier::kAnswered, nullptr, std::move(turn));
  }
  std::erase_if(turns, [call](const auto& turn) { return turn.first == call; });
  if (!turns.empty()) return;
  waiting_.erase(place);
  if (running == 0) queues_.erase(queue);
}

void FairPool::Add(const Party& party, Tier tier, const void* call, Turn turn) {
  const auto queue = queues_.try_emplace({party, tier}).first;
  auto& [turns, place, running] = queue->second;
  turns.emplace_back(call, std::move(turn));
  if (turns.size() > 1) return;
  place.first = std::max(place.first, last_bill_);
  LineUp(queue);
}

void FairPool::RunNext() {
  if (yields_) std::this_thread::yield();
  std::unique_lock lock(mutex_);
  const Queues::iterator queue = waiting_.extract(waiting_.begin()).mapped();
  auto& [turns, place, running] = queue->second;
  last_bill_ = std::max(last_bill_, place.first);
  Turn turn = std::move(turns.front().second);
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
