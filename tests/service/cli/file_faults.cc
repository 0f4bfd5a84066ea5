// A library for LD_PRELOAD that makes the file system misbehave, so that
// outputs_test.py can stop a command at each step of its writing.
//
//   FAULT_AT=N      The Nth call that changes a name or syncs a file is hit.
//   FAULT_SIGNAL=N  It sends this signal. Without one, it fails with ENOSPC.
//   FAULT_SYSTEM=   "nfs" has no O_TMPFILE, and "fat" has no links either.
//   FAULT_TEMPORARY Writing to libxlsxwriter's temporary files fails.

#include <dlfcn.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/statfs.h>
#include <sys/types.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace {

// Calls the function that the other libraries have under this name.
template <typename Result = int, typename... Arguments>
Result CallReal(const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(
      arguments...);
}

int Setting(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? 0
                          : static_cast<int>(std::strtol(value, nullptr, 10));
}

bool SystemIs(const char* name) {
  const char* const value = std::getenv("FAULT_SYSTEM");
  return value != nullptr && std::strcmp(value, name) == 0;
}

int Fail(int error) {
  errno = error;
  return -1;
}

template <typename... Arguments>
int Step(const char* name, Arguments... arguments) {
  static int steps = 0;
  if (SystemIs("fat") &&
      (std::strcmp(name, "link") == 0 || std::strcmp(name, "symlink") == 0)) {
    return Fail(EPERM);
  }
  if (++steps == Setting("FAULT_AT")) {
    CallReal<ssize_t>("write", 2, "hit\n", size_t{4});
    if (Setting("FAULT_SIGNAL") == 0) return Fail(ENOSPC);
    CallReal("kill", CallReal("getpid"), Setting("FAULT_SIGNAL"));
  }
  return CallReal(name, arguments...);
}

}  // namespace

// Each takes the place of the function that its label names.
int FaultyRename(const char* from, const char* to) __asm__("rename");
int FaultyLink(const char* from, const char* to) __asm__("link");
int FaultySymlink(const char* from, const char* to) __asm__("symlink");
int FaultyLinkAt(int from_folder, const char* from, int to_folder,
                 const char* to, int flags) __asm__("linkat");
int FaultyMkdir(const char* path, mode_t mode) __asm__("mkdir");
int FaultyFsync(int descriptor) __asm__("fsync");
int FaultyOpen(const char* path, int flags, mode_t mode) __asm__("open");
int FaultyStatfs(const char* path, struct statfs* info) __asm__("statfs");
void* FaultyTmpfile(char* folder) __asm__("lxw_tmpfile");

int FaultyRename(const char* from, const char* to) {
  return Step("rename", from, to);
}
int FaultyLink(const char* from, const char* to) {
  return Step("link", from, to);
}
int FaultySymlink(const char* from, const char* to) {
  return Step("symlink", from, to);
}
int FaultyMkdir(const char* path, mode_t mode) {
  return Step("mkdir", path, mode);
}
int FaultyFsync(int descriptor) { return Step("fsync", descriptor); }

int FaultyLinkAt(int from_folder, const char* from, int to_folder,
                 const char* to, int flags) {
  return Step("linkat", from_folder, from, to_folder, to, flags);
}

int FaultyOpen(const char* path, int flags, mode_t mode) {
  if ((flags & O_TMPFILE) == O_TMPFILE && (SystemIs("nfs") || SystemIs("fat")))
    return Fail(EOPNOTSUPP);
  return CallReal("open", path, flags, mode);
}

int FaultyStatfs(const char* path, struct statfs* info) {
  const int result = CallReal("statfs", path, info);
  if (SystemIs("nfs")) info->f_type = NFS_SUPER_MAGIC;
  return result;
}

void* FaultyTmpfile(char* folder) {
  // A stream with room for a few bytes drops the rest, as a full disk does.
  return Setting("FAULT_TEMPORARY") == 0
             ? CallReal<void*>("lxw_tmpfile", folder)
             : CallReal<void*>("fmemopen", nullptr, size_t{4096}, "w+");
}
