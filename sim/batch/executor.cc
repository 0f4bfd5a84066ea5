#include "sim/batch/executor.h"

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

#include "oneapi/tbb/global_control.h"
#include "oneapi/tbb/task_arena.h"

namespace lanesim::batch {
namespace {

// oneTBB keeps one pool of workers for the process, by default one fewer than
// the cores, and obeys the lowest of the limits in force. So all executors
// share one limit: the sum of their threads, and one for a caller that never
// joins in.
void ChangeWorkerCount(int change) {
  static std::mutex mutex;
  static size_t workers = 0;
  static tbb::global_control* limit = nullptr;

  const std::scoped_lock lock(mutex);
  workers += change;
  tbb::global_control* next =
      workers == 0
          ? nullptr
          : new tbb::global_control(
                tbb::global_control::max_allowed_parallelism, workers + 1);
  delete std::exchange(limit, next);
}

class TbbExecutor final : public Executor {
 public:
  explicit TbbExecutor(int threads)
      : threads_(threads), arena_(threads, /*reserved_for_masters=*/0) {
    ChangeWorkerCount(threads_);
    arena_.initialize();
  }

  ~TbbExecutor() override {
    std::unique_lock lock(mutex_);
    idle_.wait(lock, [this] { return unfinished_ == 0; });
    arena_.terminate();
    ChangeWorkerCount(-threads_);
  }

  void Post(std::function<void()> task) override {
    {
      const std::scoped_lock lock(mutex_);
      ++unfinished_;
    }
    // The task is deleted by hand, so that whatever it holds is gone before the
    // destructor learns that it has finished.
    auto* owned = new std::function<void()>(std::move(task));
    arena_.enqueue([this, owned]() noexcept {
      (*owned)();
      delete owned;
      const std::scoped_lock lock(mutex_);
      if (--unfinished_ == 0) idle_.notify_all();
    });
  }

  int threads() const override { return threads_; }

 private:
  const int threads_;
  tbb::task_arena arena_;
  std::mutex mutex_;
  std::condition_variable idle_;
  int64_t unfinished_ = 0;
};

}  // namespace

std::unique_ptr<Executor> MakeTbbExecutor(int threads) {
  return std::make_unique<TbbExecutor>(threads);
}

}  // namespace lanesim::batch
