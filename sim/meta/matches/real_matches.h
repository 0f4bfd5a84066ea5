// Adds all that a log of real matches says to a meta report.

#ifndef LANESIM_SIM_META_MATCHES_REAL_MATCHES_H_
#define LANESIM_SIM_META_MATCHES_REAL_MATCHES_H_

#include "absl/status/status.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/matches/match_log.h"

namespace lanesim::meta {

// Fills in `matches` and the entries' real rates, and adds a finding if some
// logged outcomes do not reproduce. The log must not be empty, and the runner
// must have its catalog. Thread-safe.
absl::Status AddRealMatches(const MatchLog& log, const BatchRunner& runner,
                            v1::MetaReport& report);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_MATCHES_REAL_MATCHES_H_
