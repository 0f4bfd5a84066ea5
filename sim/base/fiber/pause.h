// Lets long work mark the points at which its thread may turn to other work.
//
//   for (const Deck& deck : decks) {
//     fiber::MayPause();
//     Check(deck);
//   }
//
// On a Fiber, MayPause may return much later and on another thread. So hold no
// lock and no reference to a thread_local across it, or across any function
// that may call it, such as those of the engine. Elsewhere it does nothing.

#ifndef LANESIM_SIM_BASE_FIBER_PAUSE_H_
#define LANESIM_SIM_BASE_FIBER_PAUSE_H_

#include <utility>

namespace lanesim::fiber {

// MayPause and StopRequested forward to the thread's handler, if it has one.
// Fiber implements this interface.
class PauseHandler {
 public:
  virtual void MayPause() = 0;
  virtual bool StopRequested() const = 0;

 protected:
  ~PauseHandler() = default;
};

// Sets this thread's handler until it is destroyed. A null handler forbids
// pauses.
class ScopedPauseHandler {
 public:
  explicit ScopedPauseHandler(PauseHandler* handler)
      : previous_(Exchange(handler)) {}
  ScopedPauseHandler(const ScopedPauseHandler&) = delete;
  ScopedPauseHandler& operator=(const ScopedPauseHandler&) = delete;
  ~ScopedPauseHandler() { Exchange(previous_); }

  // Current and Exchange are never inlined, because the compiler would keep the
  // address of the thread's variable across a pause.
  [[gnu::noinline]] static PauseHandler* Current() { return current; }

 private:
  [[gnu::noinline]] static PauseHandler* Exchange(PauseHandler* handler) {
    return std::exchange(current, handler);
  }

  static inline thread_local PauseHandler* current = nullptr;
  PauseHandler* const previous_;
};

// Pauses if the fiber's time is up. On a fiber it costs about as much as
// reading a clock.
inline void MayPause() {
  if (PauseHandler* handler = ScopedPauseHandler::Current())
    handler->MayPause();
}

// Returns whether the fiber's owner will discard the result of this work. If
// so, the work should return soon, with any result. Outside a fiber it returns
// false.
inline bool StopRequested() {
  const PauseHandler* handler = ScopedPauseHandler::Current();
  return handler != nullptr && handler->StopRequested();
}

// Calls MayPause at every n-th step of a loop whose steps are very short.
class PauseCounter {
 public:
  explicit PauseCounter(int steps) : steps_(steps), left_(steps) {}

  void Step() {
    if (--left_ > 0) [[likely]]
      return;
    left_ = steps_;
    MayPause();
  }

 private:
  int steps_;
  int left_;
};

}  // namespace lanesim::fiber

#endif  // LANESIM_SIM_BASE_FIBER_PAUSE_H_
