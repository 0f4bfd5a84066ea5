// An executor for tests that must know what runs when.

#ifndef LANESIM_TESTS_SUPPORT_MANUAL_EXECUTOR_H_
#define LANESIM_TESTS_SUPPORT_MANUAL_EXECUTOR_H_

#include <deque>
#include <functional>
#include <utility>

#include "sim/batch/executor.h"

namespace lanesim::support {

// Runs a task only when the test says so, on the test's own thread.
class ManualExecutor final : public batch::Executor {
 public:
  explicit ManualExecutor(int threads) : threads_(threads) {}

  void Post(std::function<void()> task) override {
    tasks_.push_back(std::move(task));
  }
  int threads() const override { return threads_; }

  // Runs the oldest task. Returns false if there is none.
  bool RunOne() {
    if (tasks_.empty()) return false;
    const std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    task();
    return true;
  }
  // Runs tasks until none is left, and returns how many ran.
  int RunAll() {
    int count = 0;
    while (RunOne()) ++count;
    return count;
  }

 private:
  int threads_;
  std::deque<std::function<void()>> tasks_;
};

}  // namespace lanesim::support

#endif  // LANESIM_TESTS_SUPPORT_MANUAL_EXECUTOR_H_
