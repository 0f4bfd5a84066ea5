// Plays a slice, a bounded piece of a plan, and hands its results to a sink.

#ifndef LANESIM_SIM_BATCH_SLICE_H_
#define LANESIM_SIM_BATCH_SLICE_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "sim/batch/known_results.h"
#include "sim/batch/pairing.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/batch/steps.h"
#include "sim/engine/battle.h"
#include "sim/engine/draws.h"
#include "sim/engine/result.h"

namespace lanesim::replay {
class Recording;
}  // namespace lanesim::replay

namespace lanesim::batch {

class LineupSet;

// Holds a battle's storage, and its recording if it is being recorded.
struct BattleWorkspace {
  BattleWorkspace();
  ~BattleWorkspace();

  // This holds the lineups that the plan has not made in advance, if any.
  std::unique_ptr<LineupSet> spare_lineups;
  engine::Battle battle;
  // The battle's draws are logged only if its result may be remembered.
  bool logs_draws = false;
  engine::DrawLog draws;
  std::unique_ptr<replay::Recording> recording;
};

// Holds the steps that one thread is to play. If the first step's battle was
// paused, `paused` has its state. If `known` is null, every battle is played.
struct Assignment {
  Steps steps;
  std::unique_ptr<BattleWorkspace> paused;
  std::unique_ptr<KnownResults> known;
};

// Holds the results of consecutive steps. Not thread-safe.
class Slice {
 public:
  // Plays the assignment until it is done or `work` (see engine::Battle::Run)
  // is used up, which may happen inside a battle. Both arguments are updated to
  // what remains.
  Slice(const Plan& plan, Assignment& assignment, int64_t& work);

  // Returns the steps that were finished, which may be none.
  const Steps& steps() const { return steps_; }
  const Answered& totals() const { return totals_; }
  // Returns roughly how much memory the results take.
  int64_t bytes() const;

  // Hands the results to `sink`. `open` carries the totals of a matchup that
  // spans slices, so slices must be delivered in order. If a battle was too
  // long to record, this fails and delivers nothing.
  absl::Status Deliver(const Plan& plan, Totals& open, Sink& sink) const;

 private:
  // Sums up the steps of one matchup that fall in this slice.
  struct Part {
    // The totals are zero if the matchup cannot be played.
    Totals totals;
    std::array<uint8_t, 2> placement_counts = {};
    bool ends_matchup = false;
  };

  // Plays a matchup's steps from `steps_.end` up to `end`, or until `work` is
  // used up.
  void Play(const Plan& plan, const Matchup& matchup, int64_t end,
            BattleWorkspace& workspace, KnownResults* known, int64_t& work);
  // Starts or resumes the battle of the step `steps_.end`, and takes that step
  // and adds to `totals` if the battle ends.
  void PlayOne(Detail detail, const Matchup& matchup, const Pairing& pairing,
               BattleWorkspace& workspace, Totals& totals, bool log_draws,
               int64_t& work);
  // Takes steps for as long as their results are known. Returns whether it
  // stopped at a step that must be played.
  bool AnswerKnown(Detail detail, const Matchup& matchup, int64_t end,
                   KnownResults& known, int64_t& work);
  // Starts or resumes a recorded battle, and returns whether it has ended.
  bool Record(const Matchup& matchup, const Pairing& pairing, uint64_t seed,
              BattleWorkspace& workspace, int64_t& work);

  Steps steps_;
  // This is true if the battle of the step `steps_.end` has started.
  bool under_way_ = false;
  Answered totals_;
  std::vector<Part> parts_;
  std::vector<engine::BattleResult> battles_;
  std::vector<engine::UnitResult> units_;
  std::vector<std::string> replays_;
  absl::Status status_;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_SLICE_H_
