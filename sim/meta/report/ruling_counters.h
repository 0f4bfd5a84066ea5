// Measures how well the counters that the game's design intends, such as pierce
// and freeze, work against the ruling archetype.

#ifndef LANESIM_SIM_META_REPORT_RULING_COUNTERS_H_
#define LANESIM_SIM_META_REPORT_RULING_COUNTERS_H_

#include <cstdint>

#include "absl/status/status.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/meta/report/follow_up_context.h"

namespace lanesim::meta {

// Fills the `counters` of a ruling that names an archetype, playing at most
// `battles` battles. It finds the entries to try by their effects, never by
// their ids.
absl::Status AddCounters(const FollowUpContext& context, int64_t battles,
                         v1::Ruling& ruling);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_RULING_COUNTERS_H_
