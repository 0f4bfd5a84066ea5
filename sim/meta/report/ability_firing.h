// Measures how often each triggered ability fires. Battle results do not show
// that, so a sample of battles is watched in this process, even when a server
// plays the rest.

#ifndef LANESIM_SIM_META_REPORT_ABILITY_FIRING_H_
#define LANESIM_SIM_META_REPORT_ABILITY_FIRING_H_

#include <cstdint>

#include "lanesim/v1/meta.pb.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

// Fills `health.abilities` from at most `battles` battles, and returns how many
// it played. Thread-safe.
int64_t AddFiring(const Population& population, int64_t battles,
                  v1::Health& health);

// Returns whether no copy of the ability fires for the member `a`, in its
// battle against `b` on that seed.
bool NeverFires(const Population& population, const v1::AbilityFiring& ability,
                int a, int b, uint64_t seed);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_ABILITY_FIRING_H_
