// Wraps file-system calls for writing outputs. All functions are thread-safe.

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

// Returns the error in errno.
std::error_code LastError();

// Returns the error in errno if a system call's `result` is negative.
std::error_code ErrorOf(int result);

// Turns an error into the status "PATH: cannot be written: CAUSE", and no error
// into OK. The code is InvalidArgument if the path is at fault, and otherwise
// DataLoss, as for a full disk.
absl::Status WriteStatus(const std::string& path, std::error_code error);

// Identifies the file that `path` leads to, if there is one. Symbolic links are
// followed.
std::optional<file::FileId> FileIdOf(const std::filesystem::path& path);

// Returns whether anything has that name, even a broken symbolic link.
bool NameExists(const std::filesystem::path& path);

// Returns the folder that holds `path`, which is "." for a bare name.
std::filesystem::path ParentOf(const std::filesystem::path& path);

// Returns `path` if it exists, and otherwise its nearest ancestor that does.
std::filesystem::path NearestExisting(std::filesystem::path path);

// Returns the names in `folder`, sorted.
std::vector<std::string> NamesIn(const std::filesystem::path& folder,
                                 std::error_code& error);

// Returns a regular file's bytes, or "" if there is none or it is too large to
// be a command's output.
std::string OldOutputBytes(const std::filesystem::path& path);

// Returns `prefix` followed by random digits, as a name that cannot be guessed.
std::filesystem::path WithRandomEnding(const std::filesystem::path& prefix);

// Flushes the folder's entries to the disk, if its file system can do that.
void SyncFolder(const std::filesystem::path& folder);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_FILE_SYSTEM_H_
