// Reports each band's best decks, their Nash mixture, and the decks that beat
// them.

#ifndef LANESIM_SIM_META_REPORT_TOP_DECKS_H_
#define LANESIM_SIM_META_REPORT_TOP_DECKS_H_

#include <cstdint>

#include "absl/status/status.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/meta/report/follow_up_context.h"

namespace lanesim::meta {

// Fills the `top_decks` of each band, playing at most `battles` battles. The
// report must already have its bands.
absl::Status AddTopDecks(const FollowUpContext& context, int64_t battles,
                         v1::MetaReport& report);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_TOP_DECKS_H_
