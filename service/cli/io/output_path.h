// Resolves the path of an output, however it is spelled, and decides whether
// the file there may be replaced.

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
  // The path as the user gave it, for messages.
  std::string given;
  // The path after following any symbolic links at its end. A relative path
  // stays relative, since this user may have no access to the folders above the
  // current one.
  std::filesystem::path target;
  // The open descriptor that "-", /dev/stdout or /dev/fd/N stands for, or -1.
  int descriptor = -1;
};

// Resolves a path whose target need not exist yet. Returns InvalidArgument if
// the target never could exist.
absl::StatusOr<OutputPath> FollowPath(const std::string& given);

// Returns a key that is equal for all spellings of one path, whether or not the
// path exists. The key of a path below a missing folder starts with that
// folder's key.
std::string PathKey(const std::filesystem::path& path);

// Checks that a file can be created in `folder` or, if that is missing, in its
// nearest existing ancestor. Errors name `output`.
absl::Status CheckWritable(const std::filesystem::path& folder,
                           const OutputPath& output);

// Decides which existing files a command must not replace.
struct OverwritePolicy {
  // Refuses a file that the command has read. The error calls it `shown`.
  absl::Status CheckNotInput(const std::filesystem::path& path,
                             const std::string& shown) const;

  // Unless `force` is set, refuses a file that is read-only or that has a
  // `cause`, which is the caller's reason to protect it, such as "was edited".
  absl::Status CheckReplaceable(const std::filesystem::path& path,
                                const std::string& shown,
                                std::string cause) const;

  std::set<file::FileId> inputs;
  bool force = false;
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_OUTPUT_PATH_H_
