#include "sim/batch/step_scheduler.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "sim/batch/slice.h"

namespace lanesim::batch {
namespace {

// This many slices let the other threads go on while one is descheduled for a
// moment.
constexpr int64_t kPlayedSlicesPerThread = 16;
// The size needs a limit, because the steps of an unplayable matchup take
// almost no work.
constexpr int64_t kMaxAssignmentSize = 1 << 24;

}  // namespace

StepScheduler::StepScheduler(Steps steps, int threads)
    : threads_(threads), next_to_take_(steps.begin), end_(steps.end) {
  AddWaiting({.steps = steps});
}

bool StepScheduler::CanAssign() const {
  if (waiting_.empty()) return false;
  // Steps that hold up the delivery of later results must always be handed out,
  // or the job would stall.
  return (std::ssize(played_) < kPlayedSlicesPerThread * threads_ &&
          played_bytes_ < kMaxPlayedBytes) ||
         waiting_.begin()->first < played_.rbegin()->first;
}

Assignment StepScheduler::Assign() {
  Assignment assignment =
      std::move(waiting_.extract(waiting_.begin()).mapped());
  Steps& steps = assignment.steps;
  // Smaller shares near the end let the threads finish together.
  const int64_t share = std::max(steps.size() / threads_, kSmallBatch);
  const int64_t cut =
      steps.begin + std::min({steps.size(), assignment_size_, share});
  AddWaiting({.steps = {cut, std::exchange(steps.end, cut)}});
  return assignment;
}

void StepScheduler::Return(Slice slice, int64_t work_used, Assignment rest) {
  const Steps done = slice.steps();
  // Aiming short of a full slice means that most assignments are finished.
  assignment_size_ =
      std::clamp<int64_t>(done.size() * kWorkPerSlice * 3 / 4 / work_used, 1,
                          std::min(4 * assignment_size_, kMaxAssignmentSize));
  if (done.size() > 0) {
    played_bytes_ += slice.bytes();
    played_.emplace(done.begin, std::move(slice));
  }
  if (rest.paused != nullptr) {
    // Other threads need not wait behind a long battle.
    const int64_t after = rest.steps.begin + 1;
    AddWaiting({.steps = {after, std::exchange(rest.steps.end, after)}});
  }
  AddWaiting(std::move(rest));
}

std::optional<Slice> StepScheduler::TakeNext() {
  auto node = played_.extract(next_to_take_);
  if (node.empty()) return std::nullopt;
  next_to_take_ = node.mapped().steps().end;
  played_bytes_ -= node.mapped().bytes();
  return std::move(node.mapped());
}

void StepScheduler::AddWaiting(Assignment assignment) {
  const Steps steps = assignment.steps;
  if (steps.size() > 0) waiting_.emplace(steps.begin, std::move(assignment));
}

}  // namespace lanesim::batch
