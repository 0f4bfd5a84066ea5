// Reads the state of a lineup's units at the start of a battle, before anything
// happens.

#ifndef LANESIM_SIM_DESCRIBE_FIELDED_H_
#define LANESIM_SIM_DESCRIBE_FIELDED_H_

#include <vector>

#include "sim/engine/battle.h"
#include "sim/engine/lineup.h"
#include "sim/engine/owner_state.h"
#include "sim/engine/setting.h"

namespace lanesim::describe {

// Returns the units in placement order, from the front lane to the back.
// `battle` is used as scratch space, and is overwritten.
std::vector<engine::OwnerState> FieldedUnits(const engine::Setting& setting,
                                             const engine::Lineup& lineup,
                                             engine::Battle& battle);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_FIELDED_H_
