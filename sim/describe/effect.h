// Says what one effect does, in plain words. Any thread may call it.

#ifndef LANESIM_SIM_DESCRIBE_EFFECT_H_
#define LANESIM_SIM_DESCRIBE_EFFECT_H_

#include <string>

#include "lanesim/v1/catalog.pb.h"
#include "sim/describe/targets.h"

namespace lanesim::describe {

// Returns a phrase with no subject, such as "deals 40 damage to a random enemy,
// 3 times, choosing afresh each time". The effect's `share_pct` is left to the
// description of the ability.
std::string Effect(const v1::Effect& effect, const AbilityContext& context);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_EFFECT_H_
