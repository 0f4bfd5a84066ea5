// Writes a file whole or not at all.

#ifndef LANESIM_SERVICE_CLI_IO_WRITE_FILE_H_
#define LANESIM_SERVICE_CLI_IO_WRITE_FILE_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace lanesim::cli {

// Replaces the file at `path`, or the one that it links to, in one step, and
// keeps its permissions. A pipe or a device is written in place, and "-" is
// standard output. InvalidArgument for a path that cannot be opened, DataLoss
// for a write that fails. Threads must not write the same path at once.
absl::Status WriteFile(const std::string& path, std::string_view bytes);

// Makes the folder and its parents, unless they exist. InvalidArgument if it
// cannot, or if no file can be written there.
absl::Status MakeFolder(const std::string& path);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_WRITE_FILE_H_
