#include "service/server/reload/writer_watch.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "sim/base/text/quote.h"

namespace lanesim::server {
namespace {

// Returns whether any program has the file open for writing, or nothing if that
// cannot be told. The kernel refuses a read lease on such a file.
std::optional<bool> IsOpenForWriting(int file) {
  struct statfs system = {};
  fstatfs(file, &system);
  // Network file systems also refuse a lease for other reasons.
  if (system.f_type == NFS_SUPER_MAGIC || system.f_type == CIFS_SUPER_MAGIC ||
      system.f_type == SMB2_SUPER_MAGIC)
    return std::nullopt;
  // The kernel signals a lease's holder when a writer opens the file. SIGURG is
  // ignored by default.
  fcntl(file, F_SETSIG, SIGURG);
  if (fcntl(file, F_SETLEASE, F_RDLCK) == 0) {
    fcntl(file, F_SETLEASE, F_UNLCK);
    return false;
  }
  return errno == EAGAIN ? std::optional(true) : std::nullopt;
}

// An open file counts as unfinished only if it changed recently, because a
// spreadsheet program keeps a file open for as long as it shows it.
bool ChangedLately(int file) {
  constexpr int kSeconds = 60;
  struct stat info = {};
  fstat(file, &info);
  return std::time(nullptr) - info.st_mtime < kSeconds;
}

std::string LowerCaseExtension(const std::filesystem::path& path) {
  return absl::AsciiStrToLower(path.extension().string());
}

}  // namespace

WriterWatch::WriterWatch()
    : inotify_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

absl::Status WriterWatch::CheckFinished(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::directory_iterator entry(path, error);
  if (error) {
    const std::string kind = LowerCaseExtension(path);
    return kind == ".json" || kind == ".xlsx" ? absl::OkStatus()
                                              : CheckFile(path);
  }
  absl::Status status;
  for (; !error && entry != end(entry); entry.increment(error)) {
    const std::string kind = LowerCaseExtension(*entry);
    if (kind == ".csv" || kind == ".tsv" || kind == ".txt")
      status.Update(CheckFile(*entry));
  }
  return status;
}

absl::Status WriterWatch::CheckFile(const std::filesystem::path& path) {
  std::error_code then_no_watch;
  const std::filesystem::path real =
      std::filesystem::canonical(path, then_no_watch);
  const std::pair<int, std::string> key(
      inotify_add_watch(
          inotify_.get(), real.parent_path().c_str(),
          IN_MODIFY | IN_CLOSE_WRITE | IN_MOVE | IN_DELETE | IN_EXCL_UNLINK),
      real.filename());
  ReadEvents();

  const net::FileDescriptor file(
      open(real.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  const std::optional<bool> is_open = IsOpenForWriting(file.get());
  if (is_open == false) unfinished_.erase(key);
  if (!unfinished_.contains(key) &&
      !(is_open == true && ChangedLately(file.get())))
    return absl::OkStatus();
  return absl::UnavailableError(
      text::Escape(path.string()) +
      ": is still being written; the program that writes it has not closed it");
}

void WriterWatch::ReadEvents() {
  alignas(inotify_event) std::array<char, 1 << 14> buffer;
  ssize_t size = 0;
  while ((size = read(inotify_.get(), buffer.data(), buffer.size())) > 0) {
    for (const char* at = buffer.data(); at < buffer.data() + size;) {
      const auto& event = *reinterpret_cast<const inotify_event*>(at);
      at += sizeof event + event.len;
      // The closing of a file may be among the events that were lost.
      if ((event.mask & IN_Q_OVERFLOW) != 0) unfinished_.clear();
      if (event.len == 0) continue;
      if ((event.mask & IN_MODIFY) != 0) {
        unfinished_.emplace(event.wd, event.name);
      } else {
        unfinished_.erase({event.wd, event.name});
      }
    }
  }
}

}  // namespace lanesim::server
