// Where the path of an output leads, however it is spelled.

#ifndef LANESIM_SERVICE_CLI_IO_OUTPUT_PATH_H_
#define LANESIM_SERVICE_CLI_IO_OUTPUT_PATH_H_

#include <filesystem>
#include <set>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/file/file.h"

namespace lanesim::cli {

struct OutputPath {
  // As the user gave it, for messages.
  std::string given;
  // With the links at its end followed. It stays relative if it was, since the
  // folders above the current one may be closed to this user.
  std::filesystem::path target;
  // The open descriptor that "-", /dev/stdout or /dev/fd/N stands for, or -1.
  int descriptor = -1;
};

// The target need not exist. InvalidArgument if it never could.
absl::StatusOr<OutputPath> FollowPath(const std::string& given);

// A text that is equal for all spellings of one path, whether it exists or not.
// Below a missing folder, every path's key starts with that folder's.
std::string PathKey(const std::filesystem::path& path);

// Tries to make a file in the nearest existing folder at or above `folder`.
// Errors name `output`.
absl::Status CheckWritable(const std::filesystem::path& folder,
                           const OutputPath& output);

// What a command must not replace.
struct OverwritePolicy {
  // Refuses a file that the command has read. Errors name `shown`.
  absl::Status CheckNotInput(const std::filesystem::path& path,
                             const std::string& shown) const;

  // Refuses a file for `cause`, or because it is read-only, unless `force` is
  // set. An empty cause is none.
  absl::Status CheckReplaceable(const std::filesystem::path& path,
                                const std::string& shown,
                                std::string cause) const;

  std::set<file::FileId> inputs;
  bool force = false;
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_OUTPUT_PATH_H_
