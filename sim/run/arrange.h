// Lets a run choose its deck from the units and items that it owns.

#ifndef LANESIM_SIM_RUN_ARRANGE_H_
#define LANESIM_SIM_RUN_ARRANGE_H_

#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/run.pb.h"
#include "sim/run/turn.h"

namespace lanesim::run {

// Checks that a legal deck is within what the run's level allows, and uses
// nothing that runs lack. An error has a path as from catalog::ResolveDeck.
absl::Status CheckDeckLimits(const Rulebook& rules, const v1::RunView& view,
                             const v1::Deck& deck);

// Returns InvalidArgument, with the reason, if the run cannot field the lanes
// and artifacts of `wanted`.
absl::Status CheckArrangement(const Rulebook& rules, const v1::RunView& view,
                              const v1::Deck& wanted);
// Makes `wanted`, which must pass CheckArrangement, the run's deck. Whatever it
// leaves out goes to the bench or the spare lists.
void Arrange(Turn& turn, const v1::Deck& wanted);

// Refits the run's deck and the monsters on offer to the rulebook's limit on a
// lane. A unit that no lane has room for goes to the bench, and its equipment
// becomes spare. The view need not have been checked.
void FitToLaneLimit(const Rulebook& rules, v1::RunView& view);

// Returns whether the run has the item, either worn or spare.
bool OwnsEquipment(const v1::RunView& view, const std::string& id);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_ARRANGE_H_
