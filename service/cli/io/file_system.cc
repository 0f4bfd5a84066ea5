#include "service/cli/io/file_system.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <random>

#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"

namespace lanesim::cli {

namespace fs = std::filesystem;

std::error_code LastError() { return {errno, std::generic_category()}; }

std::error_code ErrorOf(int result) {
  return result < 0 ? LastError() : std::error_code();
}

absl::Status WriteStatus(const std::string& path, std::error_code error) {
  if (!error) return absl::OkStatus();
  constexpr std::array kFaultsOfPath = {EACCES, EINVAL,  EISDIR,       ELOOP,
                                        ENOENT, ENOTDIR, ENAMETOOLONG, ENXIO,
                                        EPERM,  EROFS};
  return {std::ranges::count(kFaultsOfPath, error.value()) > 0
              ? absl::StatusCode::kInvalidArgument
              : absl::StatusCode::kDataLoss,
          absl::StrCat(text::Escape(path),
                       ": cannot be written: ", error.message())};
}

std::optional<file::FileId> FileIdOf(const fs::path& path) {
  struct stat info = {};
  if (stat(path.c_str(), &info) != 0) return std::nullopt;
  return file::FileId(info.st_dev, info.st_ino);
}

bool NameExists(const fs::path& path) {
  std::error_code missing;
  return fs::exists(fs::symlink_status(path, missing));
}

fs::path ParentOf(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

fs::path NearestExisting(fs::path path) {
  while (!NameExists(path) && path != ParentOf(path)) path = ParentOf(path);
  return path;
}

std::vector<std::string> NamesIn(const fs::path& folder,
                                 std::error_code& error) {
  std::vector<std::string> names;
  for (fs::directory_iterator entry(folder, error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  std::ranges::sort(names);
  return names;
}

std::string OldOutputBytes(const fs::path& path) {
  constexpr int kMaxBytes = 256 << 20;
  if (std::error_code missing; !fs::is_regular_file(path, missing)) return "";
  return file::ReadFileBytes(path, kMaxBytes).value_or("");
}

fs::path WithRandomEnding(const fs::path& prefix) {
  std::random_device random;
  return absl::StrCat(prefix.string(), absl::Hex(random()),
                      absl::Hex(random()));
}

void SyncFolder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

}  // namespace lanesim::cli
