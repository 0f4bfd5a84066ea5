#include "sim/batch/job.h"

#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "sim/batch/executor.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/batch/slice.h"
#include "sim/batch/step_scheduler.h"

namespace lanesim::batch {
namespace {

// Each task plays one slice and then delivers what is ready, unless another is
// already delivering. A job has at most one task per thread, and at least one
// unless its sink is full. The last task reports the end.
class SlicedJob final : public Job,
                        public std::enable_shared_from_this<SlicedJob> {
 public:
  SlicedJob(Executor& executor, std::shared_ptr<const Plan> plan, Sink& sink,
            JobHooks hooks)
      : executor_(executor),
        plan_(std::move(plan)),
        sink_(sink),
        hooks_(std::move(hooks)),
        scheduler_(*plan_, executor.threads()) {}

  void Cancel(absl::Status reason) override {
    const Lock lock(mutex_);
    status_.Update(std::move(reason));
    if (tasks_ == 0 && !ended_) PostTask();
  }

  void Wake() override {
    const Lock lock(mutex_);
    if (tasks_ == 0 && !ended_) PostTask();
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  bool HasWork() const {
    return status_.ok() && scheduler_.CanAssign() && !sink_.full();
  }

  void PostTask() {
    ++tasks_;
    executor_.Post([job = shared_from_this()] { job->RunTask(); });
  }

  void RunTask() {
    Lock lock(mutex_);
    if (HasWork()) PlaySlice(lock);
    if (!delivering_) DeliverSlices(lock);
    if (HasWork()) PostTask();
    if (--tasks_ > 0 || (status_.ok() && !scheduler_.finished())) return;

    ended_ = true;
    absl::Status status = status_;
    lock.unlock();
    if (status.ok() && plan_->steps().size() == 0) status = sink_.Flush();
    // The hooks may keep this job alive, and the plan can be large, so both are
    // released now.
    const JobHooks hooks = std::exchange(hooks_, {});
    plan_.reset();
    hooks.on_done(std::move(status));
  }

  void PlaySlice(Lock& lock) {
    Assignment assignment = scheduler_.Assign();
    if (HasWork() && tasks_ < executor_.threads()) PostTask();
    lock.unlock();
    int64_t work = StepScheduler::kWorkPerSlice;
    Slice slice(*plan_, assignment, work);
    if (hooks_.on_slice) hooks_.on_slice(slice.totals());
    lock.lock();
    scheduler_.Return(std::move(slice), StepScheduler::kWorkPerSlice - work,
                      std::move(assignment));
  }

  void DeliverSlices(Lock& lock) {
    delivering_ = true;
    while (status_.ok() && !sink_.full()) {
      std::optional<Slice> slice = scheduler_.TakeNext();
      if (!slice) break;
      lock.unlock();
      absl::Status delivered = slice->Deliver(*plan_, open_matchup_, sink_);
      slice.reset();
      if (delivered.ok()) delivered = sink_.Flush();
      lock.lock();
      status_.Update(std::move(delivered));
    }
    delivering_ = false;
  }

  Executor& executor_;
  std::shared_ptr<const Plan> plan_;
  Sink& sink_;
  JobHooks hooks_;
  // Only the task that is delivering uses this.
  Totals open_matchup_;

  // Guards the members below.
  std::mutex mutex_;
  StepScheduler scheduler_;
  absl::Status status_;
  // This counts the tasks that are posted or running.
  int tasks_ = 0;
  bool delivering_ = false;
  bool ended_ = false;
};

}  // namespace

std::shared_ptr<Job> StartJob(Executor& executor,
                              std::shared_ptr<const Plan> plan, Sink& sink,
                              JobHooks hooks) {
  auto job = std::make_shared<SlicedJob>(executor, std::move(plan), sink,
                                         std::move(hooks));
  job->Wake();
  return job;
}

absl::Status AwaitJob(absl::FunctionRef<void(JobHooks)> start) {
  // The promise is shared, since this function may return before set_value has.
  auto done = std::make_shared<std::promise<absl::Status>>();
  std::future<absl::Status> status = done->get_future();
  start({.on_done = [done](absl::Status result) {
    done->set_value(std::move(result));
  }});
  return status.get();
}

absl::Status RunJob(Executor& executor, std::shared_ptr<const Plan> plan,
                    Sink& sink, std::function<void(const Answered&)> on_slice) {
  return AwaitJob([&](JobHooks hooks) {
    hooks.on_slice = std::move(on_slice);
    StartJob(executor, std::move(plan), sink, std::move(hooks));
  });
}

}  // namespace lanesim::batch
