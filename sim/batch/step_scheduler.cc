#include "sim/batch/step_scheduler.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "sim/batch/slice.h"

namespace lanesim::batch {
namespace {

// This many slices let the other threads go on while one is descheduled for a
// moment.
constexpr int64_t kPlayedSlicesPerThread = 16;
// The size needs a limit, because the steps of a matchup that is unplayable, or
// has no chance, take almost no work.
constexpr int64_t kMaxAssignmentSize = int64_t{1} << 40;

}  // namespace

StepScheduler::StepScheduler(const Plan& plan, int threads)
    : plan_(plan),
      threads_(threads),
      next_to_take_(plan.steps().begin),
      end_(plan.steps().end) {
  AddWaiting({.steps = plan.steps()});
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
  const int64_t cut = EndOfAssignment(steps);
  AddWaiting({.steps = {cut, std::exchange(steps.end, cut)}});
  if (!known_.empty()) {
    assignment.known = std::move(known_.back());
    known_.pop_back();
  } else if (plan_.reuses_results()) {
    assignment.known = std::make_unique<KnownResults>();
  }
  return assignment;
}

int64_t StepScheduler::EndOfAssignment(const Steps& steps) const {
  // Smaller shares near the end let the threads finish together.
  const int64_t share = std::max(steps.size() / threads_, kSmallBatch);
  const int64_t cut =
      steps.begin + std::min({steps.size(), assignment_size_, share});
  if (!plan_.reuses_results()) return cut;
  // A matchup may need only a few battles, however many it asks for. So one
  // slice tries the whole of it first, and only what is left is shared out.
  const Matchup last = plan_.MatchupAt(cut - 1);
  const bool untried =
      last.first_step >= steps.begin || steps.begin == plan_.steps().begin;
  return untried ? std::min(last.end_step, steps.end) : cut;
}

void StepScheduler::Return(Slice slice, int64_t work_used, Assignment rest) {
  const Steps done = slice.steps();
  // Aiming short of a full slice means that most assignments are finished.
  assignment_size_ =
      std::clamp<int64_t>(done.size() * kWorkPerSlice * 3 / 4 / work_used, 1,
                          std::min(4 * std::max(assignment_size_, done.size()),
                                   kMaxAssignmentSize));
  if (rest.known != nullptr) known_.push_back(std::move(rest.known));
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
