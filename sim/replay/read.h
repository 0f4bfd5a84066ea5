// Reads a replay from a file of proto3 JSON or binary protobuf, which it tells
// apart by their content, and checks that the replay is complete. verify.h
// checks whether it is genuine. All functions are thread-safe.

#ifndef LANESIM_SIM_REPLAY_READ_H_
#define LANESIM_SIM_REPLAY_READ_H_

#include <cstdint>
#include <stop_token>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::replay {

// The path "-" means standard input. The result has passed CheckWellFormed, but
// is not verified. An error's message opens with the file's name. Its code is
// Unimplemented for a newer format, whatever else the file holds; NotFound for
// a missing file; OutOfRange for a replay past a limit; and InvalidArgument for
// a file over 128 MiB or anything else that is not a whole replay.
absl::StatusOr<v1::Replay> ReadReplayFile(const std::string& path);

// Parses a file's bytes as ReadReplayFile does. Errors call the file `name`.
absl::StatusOr<v1::Replay> ParseReplay(std::string bytes,
                                       const std::string& name);

// Returns Unimplemented for a format that is newer than this program's.
absl::Status CheckFormatVersion(uint32_t format_version);

// Checks the format's version first. Then returns OutOfRange for a replay past
// the limits of format.h, and InvalidArgument for a part that is missing or a
// field that the format lacks. Returns Cancelled if `stop` was requested.
absl::Status CheckWellFormed(const v1::Replay& replay,
                             const std::stop_token& stop = {});

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_READ_H_
