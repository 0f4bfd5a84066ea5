#include "service/server/files.h"

#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/status/status.h"
#include "sim/text/file.h"
#include "sim/text/quote.h"

namespace lanesim::server {

absl::StatusOr<Files> ReadFiles(const std::vector<std::string>& paths,
                                int64_t max_bytes_each) {
  Files files;
  for (const std::string& path : paths) {
    std::error_code reported_by_the_read;
    if (std::filesystem::is_other(path, reported_by_the_read)) {
      return absl::InvalidArgumentError(text::Escape(path) +
                                        ": is not a regular file");
    }
    absl::StatusOr<std::string> text = text::ReadTextFile(path, max_bytes_each);
    if (!text.ok()) return text.status();
    files.push_back({.path = path, .text = *std::move(text)});
  }
  return files;
}

}  // namespace lanesim::server
