// Reads a replay from a file of proto3 JSON or binary protobuf, and tells the
// two apart by their content. Both functions are thread-safe.

#ifndef LANESIM_SIM_REPLAY_READ_H_
#define LANESIM_SIM_REPLAY_READ_H_

#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::replay {

// The path "-" means standard input. The replay that is returned has passed
// CheckWellFormed (well_formed.h), but has not been verified. An error's
// message opens with the file's name. Its code is Unimplemented for a newer
// format, whatever else the file holds; NotFound for a missing file; OutOfRange
// past a limit; and InvalidArgument for anything that is not a whole replay.
absl::StatusOr<v1::Replay> ReadReplayFile(const std::string& path);

// Parses the bytes of a file as ReadReplayFile does. Errors call the file
// `name`.
absl::StatusOr<v1::Replay> ParseReplay(std::string bytes,
                                       const std::string& name);

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_READ_H_
