// Finds what changed between two meta reports.

#ifndef LANESIM_SIM_META_REPORT_MOVEMENT_H_
#define LANESIM_SIM_META_REPORT_MOVEMENT_H_

#include "lanesim/v1/meta.pb.h"

namespace lanesim::meta {

// Lists the entries that moved significantly, or gained or lost a "too strong"
// or "too weak" verdict, and the change in each archetype. Thread-safe.
v1::Movement MovementSince(const v1::MetaReport& previous,
                           const v1::MetaReport& report);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_MOVEMENT_H_
