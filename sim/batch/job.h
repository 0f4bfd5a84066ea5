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

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "sim/batch/executor.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"

namespace lanesim::batch {

// Controls a batch that is under way. Thread-safe.
class Job {
 public:
  virtual ~Job() = default;

  // Ends the job with `reason`, which must not be OK, once the running slices
  // have returned. Does nothing if the job has already ended.
  virtual void Cancel(absl::Status reason) = 0;

  // Resumes the job if it was waiting for a full sink.
  virtual void Wake() = 0;
};

struct JobHooks {
  // If set, this receives the totals of each slice. Several threads may call it
  // at once.
  std::function<void(const Answered&)> on_slice;
  // This is called once, from a task of the executor, and afterwards the job
  // calls neither the sink nor a hook. OK means that the sink has every result.
  std::function<void(absl::Status)> on_done;
};

// Starts a job and returns at once. `executor` and `sink` must last until
// `hooks.on_done`. Dropping the returned handle does not stop the job.
std::shared_ptr<Job> StartJob(Executor& executor,
                              std::shared_ptr<const Plan> plan, Sink& sink,
                              JobHooks hooks);

// Calls `start`, which must start a job with the hooks that it is given, and
// returns that job's status once it has ended.
absl::Status AwaitJob(absl::FunctionRef<void(JobHooks)> start);

// Starts a job and waits for it. A task of `executor` must not call this.
absl::Status RunJob(Executor& executor, std::shared_ptr<const Plan> plan,
                    Sink& sink,
                    std::function<void(const Answered&)> on_slice = nullptr);

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_JOB_H_
