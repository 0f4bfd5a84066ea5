// Small steps that the code for writing files shares. All are thread-safe.

#ifndef LANESIM_SERVICE_CLI_IO_FILE_SYSTEM_H_
#define LANESIM_SERVICE_CLI_IO_FILE_SYSTEM_H_

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "sim/base/file/file.h"

namespace lanesim::cli {

// What errno holds.
std::error_code LastError();

// The error of a system call that has just returned `result`, if it failed.
std::error_code ErrorOf(int result);

// "PATH: cannot be written: CAUSE", or OK without an error. It is
// InvalidArgument if the path is at fault, and otherwise DataLoss, as for a
// full disk.
absl::Status WriteStatus(const std::string& path, std::error_code error);

// Links are followed. Nothing if there is no such file.
std::optional<file::FileId> FileIdOf(const std::filesystem::path& path);

// Whether anything has that name, even a link that leads nowhere.
bool NameExists(const std::filesystem::path& path);

// The folder that holds `path`, which is "." for a bare name.
std::filesystem::path ParentOf(const std::filesystem::path& path);

// `path` if that name exists, and otherwise the nearest folder above that does.
std::filesystem::path NearestExisting(std::filesystem::path path);

// The names in `folder`, sorted.
std::vector<std::string> NamesIn(const std::filesystem::path& folder,
                                 std::error_code& error);

// Puts the folder's names on the disk, where its file system can do that.
void SyncFolder(const std::filesystem::path& folder);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_FILE_SYSTEM_H_
