// Calls a function from a libevent loop, when a descriptor is ready or a time
// has passed. Only the loop's thread may use it.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_LOOP_EVENT_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_LOOP_EVENT_H_

#include <chrono>
#include <functional>
#include <utility>

#include "event2/event.h"
#include "service/net/handles.h"

namespace lanesim::server {

class LoopEvent {
 public:
  // `handler` may destroy the event, as its last act.
  LoopEvent(event_base& loop, std::function<void()> handler)
      : loop_(loop),
        handler_(std::move(handler)),
        event_(event_new(&loop, -1, 0, Dispatch, this)) {}
  LoopEvent(const LoopEvent&) = delete;
  LoopEvent& operator=(const LoopEvent&) = delete;

  // From now on, calls the handler whenever `descriptor` is readable or
  // writable, as selected. The descriptor must stay open until Watch is called
  // with both false.
  void Watch(int descriptor, bool readable, bool writable) {
    const int ways = (readable ? EV_READ : 0) | (writable ? EV_WRITE : 0);
    if (std::exchange(ways_, ways) == ways) return;
    event_del(event_.get());
    if (ways == 0) return;
    event_assign(event_.get(), &loop_, descriptor, ways | EV_PERSIST, Dispatch,
                 this);
    event_add(event_.get(), nullptr);
  }

  // Calls the handler once after `delay`. Do not combine this with Watch.
  void After(std::chrono::milliseconds delay) {
    const timeval time = {.tv_sec = delay.count() / 1000,
                          .tv_usec = delay.count() % 1000 * 1000};
    event_add(event_.get(), &time);
  }

  // Calls the handler after the handler that is now running has returned.
  void Soon() { event_active(event_.get(), 0, 0); }

 private:
  // NOLINTNEXTLINE(google-runtime-int): libevent chose the type.
  static void Dispatch(int /*descriptor*/, short /*ways*/, void* self) {
    static_cast<LoopEvent*>(self)->handler_();
  }

  event_base& loop_;
  const std::function<void()> handler_;
  const net::Owned<event, event_free> event_;
  int ways_ = 0;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_LOOP_EVENT_H_
