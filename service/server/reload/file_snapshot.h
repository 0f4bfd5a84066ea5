// The contents of some files at one moment.

#ifndef LANESIM_SERVICE_SERVER_RELOAD_FILE_SNAPSHOT_H_
#define LANESIM_SERVICE_SERVER_RELOAD_FILE_SNAPSHOT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace lanesim::server {

struct FileContents {
  bool operator==(const FileContents&) const = default;

  // What errors call it.
  std::string path;
  // As file::ReadTextFile gives it.
  std::string text;
  // Whether it was read only because another file builds on it.
  bool is_base = false;
};

using FileSnapshot = std::vector<FileContents>;

// Errors name the file. Anything but a regular file is one, since a pipe cannot
// be read twice and might never answer. Thread-safe.
absl::StatusOr<FileSnapshot> ReadFiles(const std::vector<std::string>& paths,
                                       int64_t max_bytes_each);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RELOAD_FILE_SNAPSHOT_H_
