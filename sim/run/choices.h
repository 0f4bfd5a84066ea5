// Which choices a run allows. Both functions take a checked state's view, and
// are thread-safe.

#ifndef LANESIM_SIM_RUN_CHOICES_H_
#define LANESIM_SIM_RUN_CHOICES_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "lanesim/v1/run.pb.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// InvalidArgument says why not.
absl::Status CheckChoice(const Rulebook& rules, const v1::RunView& view,
                         const v1::RunChoice& choice);

// As ListChoicesResponse describes them. Empty only when the run is over.
std::vector<v1::RunChoice> ListChoices(const Rulebook& rules,
                                       const v1::RunView& view);
// Those of one move.
std::vector<v1::RunChoice> ListChoices(const Rulebook& rules,
                                       const v1::RunView& view, v1::Move move);

v1::RunChoice Choice(v1::Move move, int index = 0, const std::string& id = "");

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_CHOICES_H_
