// Describes an ability in plain words, which are generated from its data.
//
//   Ability(sap, v1::ENTRY_KIND_UNIT)
//   // "Every 3 s, it applies sapped to every enemy."
//
// Here and in all of sim/describe, the data must have passed the catalog's
// checks, and the words are printable. All functions are thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_ABILITY_H_
#define LANESIM_SIM_DESCRIBE_ABILITY_H_

#include <string>

#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::describe {

// Returns whole sentences. `holder` is the kind of entry that has the ability.
std::string Ability(const v1::Ability& ability, v1::EntryKind holder);

// Describes the ability's trigger, as in "every 3 s" or "when an ally dies".
std::string Trigger(const v1::Ability& ability, v1::EntryKind holder);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_ABILITY_H_
