// Reads a replay from a file, which may hold proto3 JSON or binary protobuf:
// its content tells which. Both functions are thread-safe.

#ifndef LANESIM_SIM_REPLAY_READ_H_
#define LANESIM_SIM_REPLAY_READ_H_

#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::replay {

// The path "-" means standard input. The replay has passed CheckWellFormed
// (well_formed.h), but may be false. Errors open with the file's name:
// Unimplemented for a newer format, whatever else the file holds; NotFound;
// OutOfRange past a limit; and InvalidArgument for what is not a whole replay.
absl::StatusOr<v1::Replay> ReadReplayFile(const std::string& path);

// The same for the bytes of a file, which errors call `name`.
absl::StatusOr<v1::Replay> ParseReplay(std::string bytes,
                                       const std::string& name);

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_READ_H_
