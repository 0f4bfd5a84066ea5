// Choosing a deck from what a run owns.

#ifndef LANESIM_SIM_RUN_ARRANGE_H_
#define LANESIM_SIM_RUN_ARRANGE_H_

#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/run.pb.h"
#include "sim/run/turn.h"

namespace lanesim::run {

// Why the run cannot field the lanes and the artifacts of `wanted`, or OK.
absl::Status CheckArrangement(const Rulebook& rules, const v1::RunView& view,
                              const v1::Deck& wanted);
void Arrange(Turn& turn, const v1::Deck& wanted);

// Worn or spare.
bool OwnsEquipment(const v1::RunView& view, const std::string& id);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_ARRANGE_H_
