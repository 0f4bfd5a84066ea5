// The contents of some files at one moment. Comparing two snapshots shows
// whether the files have changed.

#ifndef LANESIM_SERVICE_SERVER_RELOAD_FILE_SNAPSHOT_H_
#define LANESIM_SERVICE_SERVER_RELOAD_FILE_SNAPSHOT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace lanesim::server {

struct FileContents {
  bool operator==(const FileContents&) const = default;

  // The path by which errors name the file.
  std::string path;
  // The contents, converted to UTF-8.
  std::string text;
  // Whether the file was read only because an overlay builds on it.
  bool is_base = false;
};

using FileSnapshot = std::vector<FileContents>;

// Errors name the file. A pipe or a device is an error, since it cannot be read
// twice and might block forever. Thread-safe.
absl::StatusOr<FileSnapshot> ReadFiles(const std::vector<std::string>& paths,
                                       int64_t max_bytes_each);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RELOAD_FILE_SNAPSHOT_H_
