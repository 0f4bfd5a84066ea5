// Writes the findings that a report opens with, in English and in Korean.

#ifndef LANESIM_SIM_META_REPORT_FINDINGS_H_
#define LANESIM_SIM_META_REPORT_FINDINGS_H_

#include <cstdint>

#include "absl/status/status.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/meta/report/follow_up_context.h"

namespace lanesim::meta {

// Fills `findings` from the rest of the report, which must be complete. The
// search for examples plays at most `battles` battles.
absl::Status AddFindings(const FollowUpContext& context, int64_t battles,
                         v1::MetaReport& report);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_FINDINGS_H_
