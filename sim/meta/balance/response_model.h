// Predicts the terms under a patch from what each lever did by itself, and
// searches for a small patch that the prediction says will keep them
// (docs/statistics.md). All functions are thread-safe.

#ifndef LANESIM_SIM_META_BALANCE_RESPONSE_MODEL_H_
#define LANESIM_SIM_META_BALANCE_RESPONSE_MODEL_H_

#include <map>
#include <vector>

#include "sim/meta/balance/patcher.h"

namespace lanesim::meta {

// Holds how much one lever worsens each term, by the steps that were tried.
// The present step is among them, with all zeros.
using ResponseCurve = std::map<int, std::vector<double>>;

struct ResponseModel {
  // Returns each term's overshoot under `other`, which may differ from `patch`
  // only in levers that have curves, and only within those.
  std::vector<double> Predict(const Patcher& patcher,
                              const LeverSteps& other) const;

  // Returns what it costs that the terms are worse by `worsening` than now.
  double Loss(const std::vector<double>& worsening) const;

  // The patch under which everything was measured.
  LeverSteps patch;
  // Each term has its overshoot under that patch, and the overshoot to aim for,
  // which may be infinite.
  std::vector<double> overshoots;
  std::vector<double> aims;
  // Each term's loss counts this many times.
  std::vector<double> weights;
  // The key is the lever's index.
  std::map<int, ResponseCurve> curves;
};

// Returns the loss of a term that is that many margins past its aim. It grows
// only linearly, so that no one term outweighs all others.
double TermLoss(double excess);

// Returns a patch of at most that many edits, in which each edit earns its
// place.
LeverSteps FitPatch(const ResponseModel& model, const Patcher& patcher,
                    int most_edits);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_RESPONSE_MODEL_H_
