// A lineup's units as the engine fields them, before anything happens.

#ifndef LANESIM_SIM_DESCRIBE_FIELDED_H_
#define LANESIM_SIM_DESCRIBE_FIELDED_H_

#include <vector>

#include "sim/engine/battle.h"
#include "sim/engine/lineup.h"
#include "sim/engine/owner_state.h"
#include "sim/engine/setting.h"

namespace lanesim::describe {

// By number. `battle` is only borrowed for its storage.
std::vector<engine::OwnerState> FieldedUnits(const engine::Setting& setting,
                                             const engine::Lineup& lineup,
                                             engine::Battle& battle);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_FIELDED_H_
