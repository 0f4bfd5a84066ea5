// Checks that a message is a complete replay in a format that this program
// knows. Whether the replay is true is for verify.h to say. Both functions are
// thread-safe.

#ifndef LANESIM_SIM_REPLAY_WELL_FORMED_H_
#define LANESIM_SIM_REPLAY_WELL_FORMED_H_

#include <cstdint>
#include <stop_token>

#include "absl/status/status.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::replay {

// Returns Unimplemented for a format that is newer than this program's.
absl::Status CheckFormatVersion(uint32_t format_version);

// Checks the format's version first. Then returns OutOfRange for a replay past
// the limits of format.h, and InvalidArgument for a part that is missing or a
// field that the format lacks. Returns Cancelled if `stop` was requested.
absl::Status CheckWellFormed(const v1::Replay& replay,
                             const std::stop_token& stop = {});

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_WELL_FORMED_H_
