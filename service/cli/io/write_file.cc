#include "service/cli/io/write_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "service/cli/io/output.h"
#include "sim/text/quote.h"

namespace lanesim::cli {
namespace {

// Says what errno holds.
absl::Status Unwritable(absl::StatusCode code, const std::string& path) {
  const std::string cause = std::generic_category().message(errno);
  return {code,
          absl::StrCat(text::Escape(path), ": cannot be written: ", cause)};
}

bool WriteWhole(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

absl::Status WriteInPlace(const std::string& path, std::string_view bytes) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0)
    return Unwritable(absl::StatusCode::kInvalidArgument, path);
  const absl::Cleanup closer = [descriptor] { close(descriptor); };
  return WriteWhole(descriptor, bytes)
             ? absl::OkStatus()
             : Unwritable(absl::StatusCode::kDataLoss, path);
}

}  // namespace

absl::Status WriteFile(const std::string& path, std::string_view bytes) {
  if (path.empty()) return absl::InvalidArgumentError("a file name is empty");
  if (path == "-") return Print(bytes);
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) return WriteInPlace(path, bytes);

  std::error_code missing;
  std::filesystem::path target = std::filesystem::canonical(path, missing);
  if (missing) target = path;
  // In the same folder, since a rename cannot cross file systems.
  const std::filesystem::path draft =
      target.parent_path() / absl::StrCat(".lanesim-", std::random_device()());
  const int descriptor =
      open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0)
    return Unwritable(absl::StatusCode::kInvalidArgument, path);
  const absl::Cleanup closer = [descriptor, &draft] {
    close(descriptor);
    unlink(draft.c_str());
  };
  // Some file systems have no permissions, which is no reason to fail.
  if (exists) fchmod(descriptor, old.st_mode & ACCESSPERMS);
  if (!WriteWhole(descriptor, bytes) || fsync(descriptor) != 0)
    return Unwritable(absl::StatusCode::kDataLoss, path);
  if (std::rename(draft.c_str(), target.c_str()) != 0)
    return Unwritable(absl::StatusCode::kInvalidArgument, path);
  return absl::OkStatus();
}

absl::Status MakeFolder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  errno = error.value();
  if (!error && access(path.c_str(), W_OK | X_OK) == 0) return absl::OkStatus();
  return Unwritable(absl::StatusCode::kInvalidArgument, path);
}

}  // namespace lanesim::cli
