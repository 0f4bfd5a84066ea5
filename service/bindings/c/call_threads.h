// Plays a job on the calling thread, and on helper threads that last only as
// long as the call.
//
// The library does not use the program's thread pools, for two reasons. It must
// leave no thread behind, so that its host can fork or exit at any time. It
// must also survive a task that runs out of memory, or a thread that cannot be
// started.

#ifndef LANESIM_SERVICE_BINDINGS_C_CALL_THREADS_H_
#define LANESIM_SERVICE_BINDINGS_C_CALL_THREADS_H_

#include <atomic>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"

namespace lanesim::bindings {

// No call may ask for more battles.
inline constexpr int64_t kMaxBattles = 1'000'000'000'000;

struct CallThreads {
  // This includes the caller's. 0 means host::DefaultThreads().
  int32_t count = 0;
  // No task starts once this is true. It may be null.
  const std::atomic<bool>* cancelled = nullptr;
};

// Calls `start`, which must start a job with the executor and the hooks that it
// is given. Returns the job's status, or Cancelled, or an error for a bad count
// of threads. It rethrows a task's exception. By then no task is running.
absl::Status PlayJob(
    const CallThreads& threads,
    absl::FunctionRef<void(batch::Executor&, batch::JobHooks)> start);

}  // namespace lanesim::bindings

#endif  // LANESIM_SERVICE_BINDINGS_C_CALL_THREADS_H_
