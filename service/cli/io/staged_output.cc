#include "service/cli/io/staged_output.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "absl/strings/str_cat.h"
#include "service/cli/io/file_system.h"
#include "sim/base/text/digest.h"

namespace lanesim::cli {

namespace fs = std::filesystem;

namespace {

// Each target has its own prefix. So shards that share a folder never mistake
// each other's files for abandoned ones, even where a lock is not visible to
// other hosts.
std::string StagingPrefix(const std::string& target) {
  return absl::StrCat(".lanesim-", text::Digest(target), "-");
}

std::error_code LinkUnnamed(int descriptor, const fs::path& path) {
  return ErrorOf(linkat(AT_FDCWD,
                        absl::StrCat("/proc/self/fd/", descriptor).c_str(),
                        AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW));
}

}  // namespace

StagedOutput::~StagedOutput() {
  // NFS keeps a file that is removed while it is open, under another name.
  if (descriptor_ >= 0) close(descriptor_);
  std::error_code ignored;
  if (!moved_ && !path_.empty()) fs::remove_all(path_, ignored);
}

template <typename Create>
std::error_code StagedOutput::OpenHidden(Create create) {
  deferred_signals_.emplace();
  while (true) {
    path_ = WithRandomEnding(prefix_);
    descriptor_ = create(path_.c_str());
    if (descriptor_ < 0) return LastError();
    flock(descriptor_, LOCK_EX);
    // Before the lock was taken, another program may have removed the path as
    // abandoned.
    if (NameExists(path_)) return {};
    close(descriptor_);
  }
}

std::error_code StagedOutput::OpenFile(const fs::path& folder,
                                       const std::string& target) {
  prefix_ = folder / StagingPrefix(target);
  descriptor_ = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  if (descriptor_ >= 0) {
    // The lock is needed because the file has a hidden name for a moment, if it
    // replaces another.
    flock(descriptor_, LOCK_EX);
    return {};
  }
  if (errno != EOPNOTSUPP) return LastError();
  return OpenHidden([](const char* path) {
    return open(path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
  });
}

std::error_code StagedOutput::OpenFolder(const fs::path& folder,
                                         const std::string& target,
                                         mode_t mode) {
  prefix_ = folder / StagingPrefix(target);
  return OpenHidden([this, mode](const char* path) {
    while (mkdir(path, mode) == 0) {
      const int opened = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
      if (opened >= 0 || NameExists(path_)) return opened;
    }
    return -1;
  });
}

std::error_code StagedOutput::Fill(const OutputContent& content) const {
  std::error_code error = WriteContent(descriptor_, content);
  if (!error) error = ErrorOf(fsync(descriptor_));
  return error ? error : DelayedWriteError(descriptor_);
}

void StagedOutput::CopyPermissions(const fs::path& old) const {
  struct stat info = {};
  if (lstat(old.c_str(), &info) != 0 || !S_ISREG(info.st_mode)) return;
  // Only root may give a file away, but a member may give it to a group.
  for (const uid_t owner : {info.st_uid, geteuid()}) {
    if (fchown(descriptor_, owner, info.st_gid) == 0) break;
  }
  fchmod(descriptor_, info.st_mode & ACCESSPERMS);
}

std::error_code StagedOutput::MoveTo(const fs::path& path) {
  std::error_code error;
  if (path_.empty()) error = LinkUnnamed(descriptor_, path);
  if (error == std::errc::file_exists) {
    deferred_signals_.emplace();
    path_ = WithRandomEnding(prefix_);
    error = LinkUnnamed(descriptor_, path_);
  }
  if (!error && !path_.empty()) fs::rename(path_, path, error);
  if (error) return error;
  path_ = path;
  moved_ = true;
  return {};
}

void RemoveAbandonedOutputs(const fs::path& folder, const std::string& target) {
  const std::string prefix = StagingPrefix(target);
  std::error_code ignored;
  for (const std::string& name : NamesIn(folder, ignored)) {
    if (!name.starts_with(prefix)) continue;
    const fs::path path = folder / name;
    const int descriptor =
        open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) continue;
    // The path is renamed before it is removed. If its writer is still alive,
    // on a host whose lock is not visible here, that writer then fails and
    // cannot publish a half-removed folder.
    const fs::path removed = WithRandomEnding(folder / prefix);
    const bool abandoned = flock(descriptor, LOCK_SH | LOCK_NB) == 0 &&
                           std::rename(path.c_str(), removed.c_str()) == 0;
    close(descriptor);
    if (abandoned) fs::remove_all(removed, ignored);
  }
}

}  // namespace lanesim::cli
