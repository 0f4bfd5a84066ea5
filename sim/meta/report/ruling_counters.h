// Tries the design's counters against the ruling decks.

#ifndef LANESIM_SIM_META_REPORT_RULING_COUNTERS_H_
#define LANESIM_SIM_META_REPORT_RULING_COUNTERS_H_

#include <cstdint>

#include "absl/status/status.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/meta/report/follow_up_context.h"

namespace lanesim::meta {

// Fills the `counters` of a ruling that names an archetype. The entries are
// found by what they do, never by their ids.
absl::Status AddCounters(const FollowUpContext& from, int64_t battles,
                         v1::Ruling& ruling);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_RULING_COUNTERS_H_
