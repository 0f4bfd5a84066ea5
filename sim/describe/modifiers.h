// What a passive or a status gives a unit, in plain words. Thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_MODIFIERS_H_
#define LANESIM_SIM_DESCRIBE_MODIFIERS_H_

#include <string>

#include "lanesim/v1/catalog.pb.h"

namespace lanesim::describe {

// Fit to follow "has": "+20 attack and -10% attack interval".
std::string Modifiers(const v1::Modifiers& modifiers);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_MODIFIERS_H_
