// Replaces several files of a folder in one step, and touches nothing else in
// it. The folder itself stays, so it may be a mount point or the current one.
//
// No system call renames several files, so the step goes through links:
//
//   1. The hidden folder .lanesim-swap gets `new`, with the new files, `old`,
//      with hard links to the old ones, and the symbolic link `current` -> old.
//   2. Each name becomes a symbolic link to .lanesim-swap/current/NAME.
//   3. One rename points `current` at `new`.
//   4. Each link is replaced by the file that it leads to.
//
// At every moment the names lead to all the old files or to all the new ones.
// If the program is killed, the next one to lock the folder does step 4.

#ifndef LANESIM_SERVICE_CLI_IO_LOCKED_FOLDER_H_
#define LANESIM_SERVICE_CLI_IO_LOCKED_FOLDER_H_

#include <filesystem>
#include <list>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "service/cli/io/deferred_signals.h"
#include "service/cli/io/staged_output.h"

namespace lanesim::cli {

struct StagedFile {
  explicit StagedFile(std::string file_name) : name(std::move(file_name)) {}

  std::string name;
  StagedOutput staged;
};

class LockedFolder {
 public:
  explicit LockedFolder(std::filesystem::path folder);
  LockedFolder(const LockedFolder&) = delete;
  LockedFolder& operator=(const LockedFolder&) = delete;
  ~LockedFolder();

  // Waits for any other writer, and finishes a swap that a killed one left.
  // Call it once, before Replace.
  std::error_code Lock();

  // Puts `files` in place, which empties the list, and removes the files named
  // in `stale`. After an error the old files are still there.
  //
  // A file system without links, such as FAT, allows no single step. There the
  // old files are removed in reverse order, and then the new ones are added in
  // order. So old and new are never mixed, and the last file exists only when
  // all of them do.
  std::error_code Replace(std::list<StagedFile>& files,
                          const std::vector<std::string>& stale) const;

 private:
  std::error_code OpenAndLock(const std::filesystem::path& path, int flags);
  std::error_code PrepareLinks(const std::vector<std::string>& names) const;
  std::error_code SwitchLinks(const std::vector<std::string>& names) const;
  std::error_code ReplaceInTurn(const std::vector<std::string>& names) const;
  std::error_code ResolveLinks() const;

  const DeferredSignals deferred_signals_;
  const std::filesystem::path folder_;
  const std::filesystem::path swap_;
  // The path is empty if the lock is on the folder itself.
  std::filesystem::path lock_file_;
  int descriptor_ = -1;
};

// Moves each of `files` into `folder`, which must still be hidden from readers.
std::error_code MoveAll(std::list<StagedFile>& files,
                        const std::filesystem::path& folder);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_LOCKED_FOLDER_H_
