// Defines the thread pool that batches run on.

#ifndef LANESIM_SIM_BATCH_EXECUTOR_H_
#define LANESIM_SIM_BATCH_EXECUTOR_H_

#include <functional>
#include <memory>

namespace lanesim::batch {

// Runs tasks in roughly the order in which they were posted. The destructor
// waits for every task, including those that other tasks post. Thread-safe.
class Executor {
 public:
  virtual ~Executor() = default;

  // `task` must not throw. It never runs inside this call.
  virtual void Post(std::function<void()> task) = 0;

  // Returns how many tasks can run at once.
  virtual int threads() const = 0;
};

// Returns an executor on a oneTBB arena. `threads` must be at least 1, and does
// not include the posting thread.
std::unique_ptr<Executor> MakeTbbExecutor(int threads);

// Returns the number of cores that this process may use.
int DefaultThreadCount();

// Returns an executor of `threads` plain threads, at least 1, and one queue.
// Its threads sleep as soon as they are idle, which suits short, occasional
// tasks; oneTBB's workers spin first, and are shared by all its arenas.
// ThreadSanitizer also understands this executor, but not Debian's build of
// oneTBB.
std::unique_ptr<Executor> MakeThreadExecutor(int threads);

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_EXECUTOR_H_
