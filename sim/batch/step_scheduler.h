// Tracks which steps of a job are waiting, being played, or played but not yet
// delivered.
//
// The scheduler hands out the earliest steps first, and takes back those that a
// slice did not reach. It hands out no new steps while too many results wait to
// be delivered, so a job's memory does not depend on how many battles it plays.

#ifndef LANESIM_SIM_BATCH_STEP_SCHEDULER_H_
#define LANESIM_SIM_BATCH_STEP_SCHEDULER_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "sim/batch/known_results.h"
#include "sim/batch/plan.h"
#include "sim/batch/slice.h"

namespace lanesim::batch {

// Not thread-safe.
class StepScheduler {
 public:
  // This is about a millisecond, in the work units of engine::Battle::Run.
  static constexpr int64_t kWorkPerSlice = 60'000;

  // No new steps are handed out while this many bytes of results are waiting.
  static constexpr int64_t kMaxPlayedBytes = 4 << 20;

  // `plan` must last while steps are handed out.
  StepScheduler(const Plan& plan, int threads);

  // Returns whether TakeNext has returned the results of every step.
  bool finished() const { return next_to_take_ == end_; }

  bool CanAssign() const;
  // Hands out about as many steps as fill a slice. Requires CanAssign().
  Assignment Assign();

  // Accepts a slice's results, the work that it used, and the steps that it did
  // not finish.
  void Return(Slice slice, int64_t work_used, Assignment rest);

  // Returns the next slice in step order, or nothing if it is not yet played.
  std::optional<Slice> TakeNext();

 private:
  // A batch this small is not worth waking a second thread for.
  static constexpr int64_t kSmallBatch = 64;

  // Returns where an assignment of the first of `steps` should end.
  int64_t EndOfAssignment(const Steps& steps) const;
  void AddWaiting(Assignment assignment);

  const Plan& plan_;
  int threads_;
  // The next assignment gets at most this many steps.
  int64_t assignment_size_ = kSmallBatch;
  int64_t next_to_take_;
  int64_t end_;
  int64_t played_bytes_ = 0;
  // Both maps are keyed by the first step.
  std::map<int64_t, Assignment> waiting_;
  std::map<int64_t, Slice> played_;
  // Each assignment borrows one of these, so there is at most one for a thread.
  std::vector<std::unique_ptr<KnownResults>> known_;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_STEP_SCHEDULER_H_
