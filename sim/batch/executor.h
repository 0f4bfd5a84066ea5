// The threads that batches run on.

#ifndef LANESIM_SIM_BATCH_EXECUTOR_H_
#define LANESIM_SIM_BATCH_EXECUTOR_H_

#include <functional>
#include <memory>

namespace lanesim::batch {

// Runs tasks in roughly the order they were posted. Thread-safe. The destructor
// waits for every task, also for those that tasks post.
class Executor {
 public:
  virtual ~Executor() = default;

  // `task` must not throw. It never runs inside this call.
  virtual void Post(std::function<void()> task) = 0;

  // How many tasks can run at once.
  virtual int threads() const = 0;
};

// A oneTBB arena of `threads` workers, at least 1. The posting thread is not
// one of them.
std::unique_ptr<Executor> MakeTbbExecutor(int threads);

// The number of cores that this process may use.
int DefaultThreadCount();

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_EXECUTOR_H_
