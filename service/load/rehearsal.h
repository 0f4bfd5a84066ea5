// Plays runs in this process before a load run begins. Without that, every
// player would be on day 1 with no ghost to meet, and a short measurement would
// see only the smallest requests.

#ifndef LANESIM_SERVICE_LOAD_REHEARSAL_H_
#define LANESIM_SERVICE_LOAD_REHEARSAL_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "service/load/step_maker.h"
#include "service/load/traffic.h"

namespace lanesim::load {

enum class StepMix : uint8_t { kWholeRuns, kOnlyPvp };

// Plays `runs` whole runs, at least one, and offers their snapshots to `maker`
// as ghosts. Returns as many steps, drawn evenly from all the steps of those
// runs that `mix` allows.
absl::StatusOr<std::vector<Request>> Rehearse(int runs, StepMix mix,
                                              StepMaker& maker);

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_REHEARSAL_H_
