// Whether a message is a whole replay that this program can judge, true or not.
// Both functions are thread-safe.

#ifndef LANESIM_SIM_REPLAY_WELL_FORMED_H_
#define LANESIM_SIM_REPLAY_WELL_FORMED_H_

#include <cstdint>
#include <stop_token>

#include "absl/status/status.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::replay {

// Unimplemented for a format that is newer than this program's.
absl::Status CheckFormatVersion(uint32_t format_version);

// That, and then OutOfRange past the size in format.h, and InvalidArgument for
// a part that is missing or a field that the format lacks. Cancelled soon after
// `stop` is requested.
absl::Status CheckWellFormed(const v1::Replay& replay,
                             const std::stop_token& stop = {});

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_WELL_FORMED_H_
