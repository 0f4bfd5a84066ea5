// Runs a task on a stack of its own, so that the task can pause at any depth
// and go on later, on any thread.
//
//   Fiber fiber;
//   fiber.Assign(task, stop_token);
//   while (!fiber.Run(time_is_up)) DoOtherWork();
//
// The task pauses only inside MayPause; see pause.h.

#ifndef LANESIM_SIM_BASE_FIBER_FIBER_H_
#define LANESIM_SIM_BASE_FIBER_FIBER_H_

#include <functional>
#include <memory>
#include <stop_token>

#include "absl/functional/function_ref.h"

namespace lanesim::fiber {

// Not thread-safe. It may run many tasks, one after another. A task that has
// been assigned must be run to its end before the fiber is destroyed.
class Fiber {
 public:
  Fiber();
  ~Fiber();

  // `task` must not throw, and must not recurse deeply: its stack has 512 KiB.
  // `stop` is what StopRequested tells it.
  void Assign(std::function<void()> task, std::stop_token stop = {});

  // Runs the task until it ends, and returns true, or until it calls MayPause
  // while `should_pause` is true.
  bool Run(absl::FunctionRef<bool()> should_pause);

 private:
  class Context;

  const std::unique_ptr<Context> context_;
};

}  // namespace lanesim::fiber

#endif  // LANESIM_SIM_BASE_FIBER_FIBER_H_
