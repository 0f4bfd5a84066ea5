// Decides which levers matter in a round, and measures their response curves.
//
// Every lever of the patch is tried undone. If a term needs work, the levers
// that could do it are screened with one step on a small sample, and the most
// promising ones are then tried at several steps on a larger one.

#ifndef LANESIM_SIM_META_BALANCE_SURVEY_H_
#define LANESIM_SIM_META_BALANCE_SURVEY_H_

#include <cstdint>
#include <span>

#include "absl/status/statusor.h"
#include "sim/meta/balance/observer.h"
#include "sim/meta/balance/patcher.h"
#include "sim/meta/balance/response_model.h"
#include "sim/meta/balance/terms.h"

namespace lanesim::meta {

struct SurveyInputs {
  const Patcher& patcher;
  // These three are of the game under the model's patch.
  const Population& population;
  const BatchRunner& runner;
  const Readings& readings;
  std::span<const Term> terms;
  // The verdict's budget, from which the sizes of the samples follow.
  int64_t budget = 0;
  int most_edits = 0;
  bool from_runs = false;
};

// Adds the curves to a model that has all else. Thread-safe.
absl::Status SurveyLevers(const SurveyInputs& inputs, ResponseModel& model);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_SURVEY_H_
