// Plays the matches of a log again.

#ifndef LANESIM_SIM_META_MATCHES_REPLAYED_OUTCOMES_H_
#define LANESIM_SIM_META_MATCHES_REPLAYED_OUTCOMES_H_

#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/matches/match_log.h"

namespace lanesim::meta {

// Returns the outcome of each match under its own rules, which take the place
// of the runner's. It is unspecified for a match of another catalog.
// Thread-safe.
absl::StatusOr<std::vector<v1::Outcome>> ReplayedOutcomes(
    const MatchLog& log, const BatchRunner& runner);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_MATCHES_REPLAYED_OUTCOMES_H_
