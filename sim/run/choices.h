// Says which choices a run allows. Each `view` must come from a state that has
// passed CheckState. All functions are thread-safe.

#ifndef LANESIM_SIM_RUN_CHOICES_H_
#define LANESIM_SIM_RUN_CHOICES_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "lanesim/v1/run.pb.h"
#include "sim/base/random/random.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// Returns InvalidArgument, with the reason, if the choice is not legal now.
absl::Status CheckChoice(const Rulebook& rules, const v1::RunView& view,
                         const v1::RunChoice& choice);

// Lists the legal choices, as v1::ListChoicesResponse describes. The list is
// empty only when the run is over.
std::vector<v1::RunChoice> ListChoices(const Rulebook& rules,
                                       const v1::RunView& view);
// Lists only the legal choices that make `move`.
std::vector<v1::RunChoice> ListChoices(const Rulebook& rules,
                                       const v1::RunView& view, v1::Move move);
// Returns whether that list would have any choice.
bool CanMake(const Rulebook& rules, const v1::RunView& view, v1::Move move);
// Returns what `random.Pick(ListChoices(rules, view))` would, without building
// the other choices. The run must not be over.
v1::RunChoice DrawChoice(const Rulebook& rules, const v1::RunView& view,
                         random::Random& random);

v1::RunChoice Choice(v1::Move move, int index = 0, const std::string& id = "");

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_CHOICES_H_
