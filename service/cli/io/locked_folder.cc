#include "service/cli/io/locked_folder.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "service/cli/io/file_system.h"

namespace lanesim::cli {

namespace fs = std::filesystem;

namespace {

constexpr char kSwapFolder[] = ".lanesim-swap";

// Returns the path that `name` links to during the swap.
fs::path SwapTarget(const std::string& name) {
  return fs::path(kSwapFolder) / "current" / name;
}

// On a network file system, other hosts see a lock on a file but not a lock on
// a folder.
bool IsOnNetwork(const fs::path& folder) {
  struct statfs info = {};
  return statfs(folder.c_str(), &info) == 0 &&
         (info.f_type == NFS_SUPER_MAGIC || info.f_type == CIFS_SUPER_MAGIC ||
          info.f_type == SMB2_SUPER_MAGIC);
}

bool LinksAreRefused(std::error_code error) {
  return error == std::errc::operation_not_permitted ||
         error == std::errc::operation_not_supported ||
         error == std::errc::function_not_supported;
}

}  // namespace

LockedFolder::LockedFolder(fs::path folder)
    : folder_(std::move(folder)), swap_(folder_ / kSwapFolder) {}

LockedFolder::~LockedFolder() {
  if (!lock_file_.empty()) unlink(lock_file_.c_str());
  if (descriptor_ >= 0) close(descriptor_);
}

std::error_code LockedFolder::Lock() {
  const bool needs_file = IsOnNetwork(folder_);
  const fs::path locked = needs_file ? folder_ / ".lanesim-lock" : folder_;
  const std::error_code error = OpenAndLock(
      locked, needs_file ? O_RDWR | O_CREAT | O_NOFOLLOW : O_DIRECTORY);
  if (error) return error;
  if (needs_file) lock_file_ = locked;
  return ResolveLinks();
}

std::error_code LockedFolder::OpenAndLock(const fs::path& path, int flags) {
  while (true) {
    descriptor_ = open(path.c_str(), flags | O_CLOEXEC, 0666);
    if (descriptor_ < 0) return LastError();
    // Other errors mean a file system without locks, which must still work.
    if (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) return LastError();
    // The previous holder of a lock file removes it, so check that this is
    // still the file at that path.
    struct stat held = {};
    if (fstat(descriptor_, &held) == 0 &&
        FileIdOf(path) == file::FileId(held.st_dev, held.st_ino)) {
      return {};
    }
    close(descriptor_);
  }
}

std::error_code LockedFolder::Replace(
    std::list<StagedFile>& files, const std::vector<std::string>& stale) const {
  std::vector<std::string> names = stale;
  for (const StagedFile& file : files) {
    names.push_back(file.name);
    file.staged.CopyPermissions(folder_ / file.name);
  }
  std::error_code error;
  const std::array hidden = {swap_, swap_ / "new", swap_ / "old",
                             swap_ / "links"};
  for (const fs::path& made : hidden) {
    if (!error) fs::create_directory(made, error);
  }
  if (!error) error = MoveAll(files, swap_ / "new");
  // NFS cannot remove a folder while a file that was in it is open.
  files.clear();
  // Freeing the old files' blocks takes far longer than all the renames.
  // Keeping the files open postpones it until after the swap, so a kill seldom
  // lands in the middle of one.
  std::vector<int> kept;
  if (lock_file_.empty()) {
    for (const std::string& name : names)
      kept.push_back(open((folder_ / name).c_str(), O_PATH | O_CLOEXEC));
    for (const fs::path& made : hidden)
      kept.push_back(open(made.c_str(), O_PATH | O_CLOEXEC));
  }
  if (!error) {
    error = PrepareLinks(names);
    if (!error) {
      error = SwitchLinks(names);
    } else if (LinksAreRefused(error)) {
      error = ReplaceInTurn(names);
    }
  }
  // If this fails, the folder still reads correctly, and the next writer tries
  // again.
  std::ignore = ResolveLinks();
  SyncFolder(folder_);
  for (const int descriptor : kept) close(descriptor);
  return error;
}

std::error_code LockedFolder::PrepareLinks(
    const std::vector<std::string>& names) const {
  std::error_code error;
  fs::create_symlink("old", swap_ / "current", error);
  if (!error) fs::create_symlink("new", swap_ / "next", error);
  for (const std::string& name : names) {
    if (!error && NameExists(folder_ / name))
      fs::create_hard_link(folder_ / name, swap_ / "old" / name, error);
    if (!error)
      fs::create_symlink(SwapTarget(name), swap_ / "links" / name, error);
  }
  return error;
}

std::error_code LockedFolder::SwitchLinks(
    const std::vector<std::string>& names) const {
  std::error_code error;
  for (const std::string& name : names) {
    if (!error) fs::rename(swap_ / "links" / name, folder_ / name, error);
  }
  if (!error) fs::rename(swap_ / "next", swap_ / "current", error);
  return error;
}

std::error_code LockedFolder::ReplaceInTurn(
    const std::vector<std::string>& names) const {
  std::vector<std::pair<fs::path, fs::path>> moves;
  for (size_t i = names.size(); i-- > 0;) {
    if (NameExists(folder_ / names[i]))
      moves.emplace_back(folder_ / names[i], swap_ / absl::StrCat("gone-", i));
  }
  for (const std::string& name : names) {
    if (NameExists(swap_ / "new" / name))
      moves.emplace_back(swap_ / "new" / name, folder_ / name);
  }
  for (size_t done = 0; done < moves.size(); ++done) {
    std::error_code error;
    fs::rename(moves[done].first, moves[done].second, error);
    if (!error) continue;
    std::error_code ignored;
    while (done-- > 0)
      fs::rename(moves[done].second, moves[done].first, ignored);
    return error;
  }
  return {};
}

std::error_code LockedFolder::ResolveLinks() const {
  if (!NameExists(swap_)) return {};
  std::error_code error;
  for (const std::string& name : NamesIn(folder_, error)) {
    std::error_code ignored;
    const fs::path path = folder_ / name;
    if (error || fs::read_symlink(path, ignored) != SwapTarget(name)) continue;
    const fs::path file = folder_ / SwapTarget(name);
    if (fs::symlink_status(file, error).type() == fs::file_type::not_found) {
      fs::remove(path, error);
      continue;
    }
    // If possible, a new hard link is moved and not the file itself, so that a
    // reader who has just followed the symbolic link still finds the file.
    const fs::path second = swap_ / "moving";
    const bool linked = link(file.c_str(), second.c_str()) == 0;
    fs::rename(linked ? second : file, path, error);
  }
  if (!error) fs::remove_all(swap_, error);
  return error;
}

std::error_code MoveAll(std::list<StagedFile>& files, const fs::path& folder) {
  for (StagedFile& file : files) {
    if (const std::error_code error = file.staged.MoveTo(folder / file.name))
      return error;
  }
  return {};
}

}  // namespace lanesim::cli
