#include "sim/sheets/staging.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/sheets/fault.h"

namespace lanesim::sheets {
namespace {

namespace fs = std::filesystem;

std::error_code LastError() { return {errno, std::generic_category()}; }

absl::Status Unwritable(const fs::path& path, const std::string& cause) {
  return FileFault(path.string(), "cannot be written: " + cause);
}

// Sets `made` to a new, empty file in `folder`. Unlike mkstemp, this leaves its
// permissions to the umask.
std::error_code MakeHiddenFile(const fs::path& folder, fs::path& made) {
  for (int attempt = 0;; ++attempt) {
    made = folder / absl::StrCat(".lanesim-", getpid(), "-", attempt, ".tmp");
    const int descriptor =
        open(made.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0) {
      close(descriptor);
      return {};
    }
    if (errno != EEXIST) return LastError();
  }
}

std::error_code SyncFile(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) return LastError();
  const absl::Cleanup closer = [descriptor] { close(descriptor); };
  return fsync(descriptor) == 0 ? std::error_code() : LastError();
}

}  // namespace

Staging::~Staging() {
  std::error_code ignored;
  for (const File& file : files_) fs::remove(file.temporary, ignored);
  for (; !new_folders_.empty(); new_folders_.pop_back()) {
    fs::remove(new_folders_.back(), ignored);
  }
}

absl::StatusOr<std::string> Staging::Reserve(const std::string& path) {
  if (path.empty()) return absl::InvalidArgumentError("a file name is empty");
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  const bool replaces = fs::exists(old);
  if (!fs::status_known(old)) return Unwritable(path, error.message());
  if (fs::is_directory(old) || path.ends_with('/')) {
    return Unwritable(path, "it is a folder");
  }
  if (fs::is_other(old)) return Unwritable(path, "it is not a regular file");
  // A rename would not ask.
  if (replaces && access(path.c_str(), W_OK) != 0) {
    return Unwritable(path, LastError().message());
  }

  error.clear();
  File file = {.target =
                   replaces ? fs::canonical(path, error) : fs::path(path)};
  if (!error) error = MakeFolder(file.target.parent_path());
  if (!error) error = MakeHiddenFile(file.target.parent_path(), file.temporary);
  if (error) return Unwritable(path, error.message());
  files_.push_back(file);
  // Not every file system has permissions, so this may fail.
  if (replaces) fs::permissions(file.temporary, old.permissions(), error);
  return file.temporary.string();
}

absl::Status Staging::Add(const std::string& path, std::string_view bytes) {
  const absl::StatusOr<std::string> temporary = Reserve(path);
  if (!temporary.ok()) return temporary.status();
  std::ofstream file(*temporary, std::ios::binary);
  file << bytes;
  file.close();
  return file ? absl::OkStatus() : Unwritable(path, LastError().message());
}

absl::Status Staging::Commit() {
  for (const File& file : files_) {
    const std::error_code error = SyncFile(file.temporary);
    if (error) return Unwritable(file.target, error.message());
  }
  for (const File& file : files_) {
    std::error_code error;
    fs::rename(file.temporary, file.target, error);
    if (error) return Unwritable(file.target, error.message());
  }
  files_.clear();
  new_folders_.clear();
  return absl::OkStatus();
}

std::error_code Staging::MakeFolder(const fs::path& folder) {
  std::error_code error;
  if (folder.empty() || fs::exists(folder, error) || error) return error;
  error = MakeFolder(folder.parent_path());
  if (!error && fs::create_directory(folder, error)) {
    new_folders_.push_back(folder);
  }
  return error;
}

}  // namespace lanesim::sheets
