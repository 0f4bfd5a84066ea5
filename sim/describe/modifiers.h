// Says what a passive or a status gives a unit, in plain words. Any thread may
// call it.

#ifndef LANESIM_SIM_DESCRIBE_MODIFIERS_H_
#define LANESIM_SIM_DESCRIBE_MODIFIERS_H_

#include <string>

#include "lanesim/v1/catalog.pb.h"

namespace lanesim::describe {

// Returns a phrase that can follow "has", such as "+20 attack and -10% attack
// interval".
std::string Modifiers(const v1::Modifiers& modifiers);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_MODIFIERS_H_
