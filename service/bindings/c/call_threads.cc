#include "service/bindings/c/call_threads.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "service/bindings/c/errors.h"
#include "service/host/cgroups.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"

namespace lanesim::bindings {
namespace {

// A helper is started only when a task would otherwise wait, so a small job
// needs none.
class CallExecutor final : public batch::Executor {
 public:
  CallExecutor(int threads, const std::atomic<bool>* cancelled)
      : threads_(threads), cancelled_(cancelled), helpers_left_(threads - 1) {}
  ~CallExecutor() override { Close(); }

  void Post(std::function<void()> task) override {
    const std::scoped_lock lock(mutex_);
    if (closed_) return;
    tasks_.push_back(std::move(task));
    if (std::ssize(tasks_) + running_ > std::ssize(helpers_) + 1) AddHelper();
    changed_.notify_one();
  }
  int threads() const override { return threads_; }

  // Runs tasks until there are no more, one throws, or the call is cancelled.
  void Finish() {
    Work();
    Close();
    if (failure_ != nullptr) std::rethrow_exception(failure_);
  }

 private:
  void AddHelper() {
    if (helpers_left_ == 0) return;
    try {
      helpers_.emplace_back([this] { Work(); });
      --helpers_left_;
    } catch (const std::system_error&) {
      // The threads that there are will do the work.
      helpers_left_ = 0;
    }
  }

  void Work() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(
          lock, [this] { return closed_ || !tasks_.empty() || running_ == 0; });
      if (closed_ || tasks_.empty() || failure_ != nullptr ||
          (cancelled_ != nullptr && *cancelled_)) {
        break;
      }
      std::function<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      ++running_;
      lock.unlock();
      std::exception_ptr thrown;
      try {
        std::exchange(task, nullptr)();
      } catch (const std::exception&) {
        thrown = std::current_exception();
      }
      lock.lock();
      --running_;
      if (thrown != nullptr) failure_ = thrown;
    }
    closed_ = true;
    changed_.notify_all();
  }

  void Close() {
    std::unique_lock lock(mutex_);
    closed_ = true;
    changed_.notify_all();
    lock.unlock();
    helpers_.clear();
  }

  const int threads_;
  const std::atomic<bool>* const cancelled_;

  // Guards the members below.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> tasks_;
  int running_ = 0;
  int helpers_left_;
  // Once this is true, no task and no helper starts.
  bool closed_ = false;
  std::exception_ptr failure_;
  std::vector<std::jthread> helpers_;
};

int ThreadsOfQuota() {
  // Reading the limits takes longer than a small batch does.
  static const host::ContainerLimits kLimits = host::ReadContainerLimits();
  return host::DefaultThreads(kLimits);
}

}  // namespace

absl::Status PlayJob(
    const CallThreads& threads,
    absl::FunctionRef<void(batch::Executor&, batch::JobHooks)> start) {
  RETURN_IF_ERROR(CheckRange(threads.count, "threads", 0, host::kMaxThreads));
  bool ended = false;
  absl::Status status;
  CallExecutor executor(threads.count == 0 ? ThreadsOfQuota() : threads.count,
                        threads.cancelled);
  start(executor, {.on_done = [&](absl::Status result) {
          ended = true;
          status = std::move(result);
        }});
  executor.Finish();
  if (ended) return status;
  return text::WithReason(v1::REASON_CANCELLED,
                          absl::CancelledError("the call was cancelled"));
}

}  // namespace lanesim::bindings
