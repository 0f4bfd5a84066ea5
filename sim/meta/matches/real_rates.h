// Measures how often each entry is picked in real matches, and how it scores.

#ifndef LANESIM_SIM_META_MATCHES_REAL_RATES_H_
#define LANESIM_SIM_META_MATCHES_REAL_RATES_H_

#include "absl/status/status.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/meta/matches/match_log.h"

namespace lanesim::meta {

// Sets the real pick rate of each of the report's entries, and the real win
// rate of those that were picked. Both come from the logged outcomes, and count
// both sides of a match. The log must not be empty. Thread-safe.
absl::Status AddRealRates(const MatchLog& log, v1::MetaReport& report);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_MATCHES_REAL_RATES_H_
