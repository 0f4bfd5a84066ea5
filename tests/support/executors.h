// Executors without oneTBB.

#ifndef LANESIM_TESTS_SUPPORT_EXECUTORS_H_
#define LANESIM_TESTS_SUPPORT_EXECUTORS_H_

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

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

  // Returns whether there was a task.
  bool RunOne() {
    if (tasks_.empty()) return false;
    const std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    task();
    return true;
  }
  // Returns how many there were.
  int RunAll() {
    int count = 0;
    while (RunOne()) ++count;
    return count;
  }

 private:
  int threads_;
  std::deque<std::function<void()>> tasks_;
};

// Plain threads and a mutex, which ThreadSanitizer can follow. It cannot follow
// oneTBB, which Debian builds without it.
class ThreadExecutor final : public batch::Executor {
 public:
  explicit ThreadExecutor(int threads) : thread_count_(threads) {
    for (int i = 0; i < threads; ++i) workers_.emplace_back([this] { Work(); });
  }
  ~ThreadExecutor() override {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    changed_.notify_all();
  }

  void Post(std::function<void()> task) override {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    changed_.notify_one();
  }
  int threads() const override { return thread_count_; }

 private:
  // A worker whose task posts another is still there to run it.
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

  const int thread_count_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> tasks_;
  bool closing_ = false;
  std::vector<std::jthread> workers_;
};

}  // namespace lanesim::support

#endif  // LANESIM_TESTS_SUPPORT_EXECUTORS_H_
