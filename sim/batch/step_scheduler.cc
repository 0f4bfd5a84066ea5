#include "sim/batch/step_scheduler.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "sim/batch/slice.h"

namespace lanesim::batch {
namespace {

// Enough for the other threads to go on while one loses its core for a moment.
constexpr int64_t kPlayedSlicesPerThread = 16;
// The steps of a matchup that cannot be played take next to no work.
constexpr int64_t kMaxPace = 1 << 24;

}  // namespace

StepScheduler::StepScheduler(Steps steps, int threads)
    : threads_(threads), next_to_take_(steps.begin), end_(steps.end) {
  Shelve({.steps = steps});
}

bool StepScheduler::CanAssign() const {
  if (waiting_.empty()) return false;
  // Steps that played slices are waiting for must always be handed out.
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
  const int64_t cut = steps.begin + std::min({steps.size(), pace_, share});
  Shelve({.steps = {cut, std::exchange(steps.end, cut)}});
  return assignment;
}

void StepScheduler::Return(Slice slice, int64_t work_used, Assignment rest) {
  const Steps done = slice.steps();
  // Aiming short of a full slice means that most assignments are finished.
  pace_ = std::clamp<int64_t>(done.size() * kWorkPerSlice * 3 / 4 / work_used,
                              1, std::min(4 * pace_, kMaxPace));
  if (done.size() > 0) {
    played_bytes_ += slice.bytes();
    played_.emplace(done.begin, std::move(slice));
  }
  if (rest.paused != nullptr) {
    // Other threads need not wait behind a long battle.
    const int64_t after = rest.steps.begin + 1;
    Shelve({.steps = {after, std::exchange(rest.steps.end, after)}});
  }
  Shelve(std::move(rest));
}

std::optional<Slice> StepScheduler::TakeNext() {
  auto node = played_.extract(next_to_take_);
  if (node.empty()) return std::nullopt;
  next_to_take_ = node.mapped().steps().end;
  played_bytes_ -= node.mapped().bytes();
  return std::move(node.mapped());
}

void StepScheduler::Shelve(Assignment assignment) {
  const Steps steps = assignment.steps;
  if (steps.size() > 0) waiting_.emplace(steps.begin, std::move(assignment));
}

}  // namespace lanesim::batch
