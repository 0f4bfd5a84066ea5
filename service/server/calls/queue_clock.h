// Measures how long a call is queued: the time in which it has a turn waiting
// for a thread, and no thread is working on it.

#ifndef LANESIM_SERVICE_SERVER_CALLS_QUEUE_CLOCK_H_
#define LANESIM_SERVICE_SERVER_CALLS_QUEUE_CLOCK_H_

#include <chrono>
#include <mutex>

namespace lanesim::server {

// Thread-safe.
class QueueClock {
 public:
  using Clock = std::chrono::steady_clock;

  void TurnPosted(Clock::time_point now) { Change(1, 0, now); }
  void TurnBegan(Clock::time_point now) { Change(-1, 1, now); }
  void TurnEnded(Clock::time_point now) { Change(0, -1, now); }

  // Returns the time queued up to the latest of those events.
  Clock::duration queued() const {
    const std::scoped_lock lock(mutex_);
    return queued_;
  }

 private:
  void Change(int waiting, int running, Clock::time_point now) {
    const std::scoped_lock lock(mutex_);
    // Two threads may arrive here in another order than they read the clock.
    if (now > changed_) {
      if (waiting_ > 0 && running_ == 0) queued_ += now - changed_;
      changed_ = now;
    }
    waiting_ += waiting;
    running_ += running;
  }

  mutable std::mutex mutex_;
  int waiting_ = 0;
  int running_ = 0;
  Clock::time_point changed_;
  Clock::duration queued_{};
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_QUEUE_CLOCK_H_
