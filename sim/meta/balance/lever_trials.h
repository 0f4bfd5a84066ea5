// Plays the game with one lever moved, and tells what that does to the terms.
// survey.h decides which moves are worth it.

#ifndef LANESIM_SIM_META_BALANCE_LEVER_TRIALS_H_
#define LANESIM_SIM_META_BALANCE_LEVER_TRIALS_H_

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/meta/balance/game_probe.h"
#include "sim/meta/balance/par_probe.h"
#include "sim/meta/balance/patcher.h"
#include "sim/meta/balance/survey.h"

namespace lanesim::meta {

struct LeverTrial {
  int lever = 0;
  int step = 0;
  // How much it worsens each term. It is empty until the trial is played.
  std::vector<double> worsening = {};
};

// `inputs` and `patch` must outlive the player. Not thread-safe.
class LeverTrialPlayer {
 public:
  // Each trial moves one lever from where `patch` has it.
  LeverTrialPlayer(const SurveyInputs& inputs, const LeverSteps& patch);

  // Returns the indexes of the terms about that entry's value over par.
  const std::vector<int>& ParTermsOf(int entry) const {
    return par_terms_[entry];
  }

  // Returns a probe on the full sample of decks divided by `parts`.
  absl::StatusOr<std::unique_ptr<GameProbe>> MakeGameProbe(int parts,
                                                           int opponents) const;

  // Plays the trials, and leaves out those that the catalog does not allow. The
  // terms of the whole game are measured unless `probe` is null, and the par of
  // a lever's owners if `with_par` is set.
  absl::Status Play(const GameProbe* probe, bool with_par,
                    std::vector<LeverTrial>& trials);

 private:
  // Makes sure that each term about an owner of those levers has its probe.
  absl::Status PrepareParProbes(const std::vector<LeverTrial>& trials);
  absl::Status PlayTrial(const GameProbe* probe, bool with_par,
                         LeverTrial& trial) const;

  const SurveyInputs& in_;
  const LeverSteps& patch_;
  // The index is the entry's.
  std::vector<std::vector<int>> par_terms_;
  // The key is the entry's index and the query's.
  std::map<std::pair<int, int>, ParProbe> par_probes_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_LEVER_TRIALS_H_
