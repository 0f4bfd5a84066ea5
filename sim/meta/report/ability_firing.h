// How often each triggered ability gets to fire. A result does not tell, so a
// sample of battles is watched in the process, wherever the rest are played.

#ifndef LANESIM_SIM_META_REPORT_ABILITY_FIRING_H_
#define LANESIM_SIM_META_REPORT_ABILITY_FIRING_H_

#include <cstdint>

#include "lanesim/v1/meta.pb.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

// Fills `health.abilities` from at most `battles`, and returns how many it
// played. Thread-safe.
int64_t AddFiring(const Population& population, int64_t battles,
                  v1::Health& health);

// Whether side A's copies of the ability all stay silent in that battle.
bool NeverFires(const Population& population, const v1::AbilityFiring& ability,
                int a, int b, uint64_t seed);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_ABILITY_FIRING_H_
