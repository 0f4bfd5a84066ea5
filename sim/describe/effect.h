// What one effect does, in plain words. Thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_EFFECT_H_
#define LANESIM_SIM_DESCRIBE_EFFECT_H_

#include <string>

#include "lanesim/v1/catalog.pb.h"
#include "sim/describe/targets.h"

namespace lanesim::describe {

// Without a subject: "deals 40 damage to a random enemy, 3 times, choosing
// afresh each time". Its `share_pct` is for the ability to tell.
std::string Effect(const v1::Effect& effect, const AbilityContext& context);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_EFFECT_H_
