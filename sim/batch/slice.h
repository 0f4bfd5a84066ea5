// A bounded piece of a plan: playing it, and handing its results to a sink.

#ifndef LANESIM_SIM_BATCH_SLICE_H_
#define LANESIM_SIM_BATCH_SLICE_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/batch/steps.h"
#include "sim/engine/battle.h"
#include "sim/engine/result.h"

namespace lanesim::batch {

// A battle's storage, and the take that is recording it, if any.
struct BattleWorkspace {
  BattleWorkspace();
  ~BattleWorkspace();

  engine::Battle battle;
  std::unique_ptr<replay::Recording> recording;
  // What has been drained from the take.
  std::string recorded;
};

// What a thread takes on: some steps, of which the first may be under way.
struct Assignment {
  Steps steps;
  std::unique_ptr<BattleWorkspace> paused;
};

// The results of consecutive steps. Not thread-safe.
class Slice {
 public:
  // Plays the assignment until it is done or `work` (see engine::Battle::Run)
  // is used up, which may be inside a battle. Leaves in both what remains.
  Slice(const Plan& plan, Assignment& assignment, int64_t& work);

  // The steps that were finished. There may be none.
  const Steps& steps() const { return steps_; }
  const Totals& totals() const { return totals_; }
  // About the memory that the results take.
  int64_t bytes() const;

  // `open` carries the totals of a matchup that spans slices, so slices must be
  // delivered in order. Fails, delivering nothing, if a battle was too long to
  // record.
  absl::Status Deliver(const Plan& plan, Totals& open, Sink& sink) const;

 private:
  // The steps of one matchup that fall in this slice.
  struct Part {
    // No battles when the matchup cannot be played.
    Totals totals;
    std::array<uint8_t, 2> placement_counts = {};
    bool ends_matchup = false;
  };

  // Plays a matchup's steps from `steps_.end` up to `end`, or until `work` is
  // used up.
  void Play(const Plan& plan, const Matchup& matchup, int64_t end,
            BattleWorkspace& workspace, int64_t& work);
  // Starts or goes on with a recorded battle, and returns whether it has ended.
  bool Record(const Plan& plan, const Matchup& matchup, uint64_t seed,
              BattleWorkspace& workspace, int64_t& work);
  void Keep(const engine::Battle& battle, Detail detail, Part& part);

  Steps steps_;
  // Whether the battle of the step `steps_.end` has started.
  bool under_way_ = false;
  Totals totals_;
  std::vector<Part> parts_;
  std::vector<engine::BattleResult> battles_;
  std::vector<engine::UnitResult> units_;
  std::vector<std::string> replays_;
  absl::Status status_;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_SLICE_H_
