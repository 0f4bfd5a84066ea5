// Plays a Plan on an Executor, in slices of about a millisecond.
//
//   std::unique_ptr<Executor> executor = MakeTbbExecutor(4);
//   absl::Status status = RunJob(*executor, plan, sink);
//
// Each slice posts its successor behind the tasks that are waiting, so jobs on
// one executor share its threads. The sink receives the same calls for any
// number of threads.

#ifndef LANESIM_SIM_BATCH_JOB_H_
#define LANESIM_SIM_BATCH_JOB_H_

#include <functional>
#include <memory>

#include "absl/status/status.h"
#include "sim/batch/executor.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"

namespace lanesim::batch {

// A batch that is under way. Thread-safe.
class Job {
 public:
  virtual ~Job() = default;

  // Ends the job with `reason`, which is not OK, once the slices that are
  // running have returned. Does nothing to a job that has already ended.
  virtual void Cancel(absl::Status reason) = 0;

  // Has the job go on, if it was waiting for a sink that was full.
  virtual void Wake() = 0;
};

struct JobHooks {
  // Receives the battles that each slice finished. Optional. Several threads
  // may call it at once.
  std::function<void(const Totals&)> on_slice;
  // Called once, from a task of the executor. After it the job calls neither
  // the sink nor a hook. OK means that the sink has every result.
  std::function<void(absl::Status)> on_done;
};

// Starts a job and returns at once. `executor` and `sink` must last until
// `hooks.on_done`. Dropping the returned handle does not stop the job.
std::shared_ptr<Job> StartJob(Executor& executor,
                              std::shared_ptr<const Plan> plan, Sink& sink,
                              JobHooks hooks);

// Starts a job and waits for it. Not for a task of `executor` to call.
absl::Status RunJob(Executor& executor, std::shared_ptr<const Plan> plan,
                    Sink& sink,
                    std::function<void(const Totals&)> on_slice = nullptr);

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_JOB_H_
