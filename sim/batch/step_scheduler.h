// Which steps of a job are waiting, being played, and played but not delivered.
//
// It hands out the earliest steps first, takes back what a slice did not reach,
// and stops handing out new steps while too many results wait for their turn.
// A job's memory therefore does not depend on how many battles it plays.

#ifndef LANESIM_SIM_BATCH_STEP_SCHEDULER_H_
#define LANESIM_SIM_BATCH_STEP_SCHEDULER_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>

#include "sim/batch/slice.h"

namespace lanesim::batch {

// Not thread-safe.
class StepScheduler {
 public:
  // About a millisecond, in the units of engine::Battle::Run.
  static constexpr int64_t kWorkPerSlice = 60'000;

  // No new steps are handed out while results of this size wait for their turn.
  static constexpr int64_t kMaxPlayedBytes = 4 << 20;

  StepScheduler(Steps steps, int threads);

  // Whether every step has been taken.
  bool finished() const { return next_to_take_ == end_; }

  bool CanAssign() const;
  // As many steps as should fill a slice. Requires CanAssign().
  Assignment Assign();

  // Takes a slice's results, the work that it used and what it left undone.
  void Return(Slice slice, int64_t work_used, Assignment rest);

  // The slice that follows those taken before, if it has been played.
  std::optional<Slice> TakeNext();

 private:
  // A batch this small is not worth waking a second thread for.
  static constexpr int64_t kSmallBatch = 64;

  void Shelve(Assignment assignment);

  int threads_;
  // How many steps the next assignment gets.
  int64_t pace_ = kSmallBatch;
  int64_t next_to_take_;
  int64_t end_;
  int64_t played_bytes_ = 0;
  // Both by first step.
  std::map<int64_t, Assignment> waiting_;
  std::map<int64_t, Slice> played_;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_STEP_SCHEDULER_H_
