// Shares a pool's threads among parties, however many calls each has.
//
// Each party has a queue of turns in each tier, and a bill: the sum of what its
// turns have cost. A free thread takes the oldest turn of the queue with the
// lowest bill. A queue that was empty starts at the bill of the one served
// last, so being idle earns nothing, and its first turn comes almost at once.

#ifndef LANESIM_SERVICE_SERVER_CALLS_FAIR_POOL_H_
#define LANESIM_SERVICE_SERVER_CALLS_FAIR_POOL_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <utility>

#include "service/server/calls/party.h"
#include "service/server/calls/tier.h"
#include "sim/batch/executor.h"

namespace lanesim::server {

// Thread-safe.
class FairPool {
 public:
  // A turn returns its cost, which must be above 0: the time that it took,
  // divided by its party's weight.
  using Turn = std::function<double()>;

  // The pool must outlive the tasks that it posts to `executor`. If `yields`,
  // a thread offers its core to other threads before each turn.
  FairPool(batch::Executor& executor, bool yields)
      : executor_(executor), yields_(yields) {}

  // Posts a turn of `call`, which serves only to tell calls apart. The turn
  // never runs inside this function.
  void Post(const Party& party, Tier tier, const void* call, Turn turn);

  // Calls that have been told to stop share one queue, so that they end soon
  // however light their parties are. PostLast posts a turn there, and Hurry
  // moves there the turns of `call` that wait in its party's queue.
  void PostLast(Turn turn) {
    Post({}, Tier::kAnswered, nullptr, std::move(turn));
  }
  void Hurry(const Party& party, Tier tier, const void* call);

 private:
  // A bill, and a serial number that breaks ties in the order of arrival.
  using Place = std::pair<double, uint64_t>;
  struct Queue {
    std::deque<std::pair<const void*, Turn>> turns;
    Place place;
    int running = 0;
  };
  using Queues = std::map<std::pair<Party, Tier>, Queue>;

  void Add(const Party& party, Tier tier, const void* call, Turn turn);
  void RunNext();
  // Puts a queue into `waiting_`, if it has a turn.
  void LineUp(Queues::iterator queue);

  batch::Executor& executor_;
  const bool yields_;

  std::mutex mutex_;
  // A queue exists while it has a turn that waits or runs.
  Queues queues_;
  std::map<Place, Queues::iterator> waiting_;
  double last_bill_ = 0;
  uint64_t last_serial_ = 0;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_FAIR_POOL_H_
