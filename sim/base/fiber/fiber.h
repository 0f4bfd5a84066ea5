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

// A fiber may run many tasks, one after another. A task that has been assigned
// must be run to its end before the fiber is destroyed. Not thread-safe.
class Fiber {
 public:
  Fiber();
  ~Fiber();

  // Sets the task that Run will start. It must not throw, and must not recurse
  // deeply, since its stack has 512 KiB. Inside the task, StopRequested reports
  // the state of `stop`.
  void Assign(std::function<void()> task, std::stop_token stop = {});

  // Starts or resumes the task. Returns true once it has ended, or false when
  // it calls MayPause while `should_pause` returns true.
  bool Run(absl::FunctionRef<bool()> should_pause);

 private:
  class Context;

  const std::unique_ptr<Context> context_;
};

}  // namespace lanesim::fiber

#endif  // LANESIM_SIM_BASE_FIBER_FIBER_H_
