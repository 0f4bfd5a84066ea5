// The contents of some files at one moment.

#ifndef LANESIM_SERVICE_SERVER_FILES_H_
#define LANESIM_SERVICE_SERVER_FILES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace lanesim::server {

struct File {
  bool operator==(const File&) const = default;

  // What errors call it.
  std::string path;
  // As text::ReadTextFile gives it.
  std::string text;
  // Whether it was read only because another file builds on it.
  bool is_base = false;
};

using Files = std::vector<File>;

// Errors name the file. Anything but a regular file is one, since a pipe cannot
// be read twice and might never answer. Thread-safe.
absl::StatusOr<Files> ReadFiles(const std::vector<std::string>& paths,
                                int64_t max_bytes_each);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_FILES_H_
