#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "sim/batch/executor.h"

namespace lanesim::batch {
namespace {

class ThreadExecutor final : public Executor {
 public:
  explicit ThreadExecutor(int threads) : threads_(threads) {
    for (int i = 0; i < threads; ++i) workers_.emplace_back([this] { Work(); });
  }
  ~ThreadExecutor() override {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    changed_.notify_all();
  }

  void Post(std::function<void()> task) override {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    changed_.notify_one();
  }
  int threads() const override { return threads_; }

 private:
  // A worker leaves only when the queue is empty, so a task that is posted by
  // another task during shutdown still runs.
  void Work() {
    while (true) {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
      if (tasks_.empty()) return;
      const std::function<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
    }
  }

  const int threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> tasks_;
  bool closing_ = false;
  // The workers are declared last, so that they are joined before the other
  // members are destroyed.
  std::vector<std::jthread> workers_;
};

}  // namespace

std::unique_ptr<Executor> MakeThreadExecutor(int threads) {
  return std::make_unique<ThreadExecutor>(threads);
}

int DefaultThreadCount() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  // The set is too small for a machine of over 1,024 cores.
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

}  // namespace lanesim::batch
