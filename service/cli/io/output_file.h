// Checks and writes an output that is one file. Commands use outputs.h.

#ifndef LANESIM_SERVICE_CLI_IO_OUTPUT_FILE_H_
#define LANESIM_SERVICE_CLI_IO_OUTPUT_FILE_H_

#include <functional>
#include <string>

#include "absl/status/status.h"
#include "service/cli/io/output_path.h"
#include "service/cli/io/streams.h"

namespace lanesim::cli {

struct FileSpec {
  // Whether to create the file's missing parent folders.
  bool makes_folders = false;
  // Returns whether lanesim wrote the regular file at this path, and nobody has
  // edited it since. If this function is not set, any file may be replaced.
  std::function<bool(const std::string& path)> is_untouched{};
};

absl::Status CheckOutputFile(const OutputPath& path, const FileSpec& spec,
                             const OverwritePolicy& policy);

// Replaces the file in one step, and keeps its permissions. A pipe, a device or
// an open descriptor is written in place.
absl::Status WriteOutputFile(const OutputPath& path, const FileSpec& spec,
                             const OverwritePolicy& policy,
                             const OutputContent& content);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_OUTPUT_FILE_H_
