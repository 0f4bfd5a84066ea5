#include "service/server/reload/file_snapshot.h"

#include <filesystem>
#include <system_error>
#include <utility>

#include "sim/base/file/file.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"

namespace lanesim::server {

absl::StatusOr<FileSnapshot> ReadFiles(const std::vector<std::string>& paths,
                                       int64_t max_bytes_each) {
  FileSnapshot files;
  for (const std::string& path : paths) {
    std::error_code reported_by_the_read;
    if (std::filesystem::is_other(path, reported_by_the_read))
      return text::FileError(path, "is not a regular file");
    ASSIGN_OR_RETURN(std::string text,
                     file::ReadTextFile(path, max_bytes_each));
    files.push_back({.path = path, .text = std::move(text)});
  }
  return files;
}

}  // namespace lanesim::server
