// Writes a file or a new folder out of sight, and then moves it into place in
// one step, so that nobody sees it half written.
//
//   StagedOutput staged;
//   staged.OpenFile("pages", "battle.html");  // Check each error.
//   staged.Fill(content);
//   staged.MoveTo("pages/battle.html");

#ifndef LANESIM_SERVICE_CLI_IO_STAGED_OUTPUT_H_
#define LANESIM_SERVICE_CLI_IO_STAGED_OUTPUT_H_

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>

#include "service/cli/io/deferred_signals.h"
#include "service/cli/io/streams.h"

namespace lanesim::cli {

// A staged file has no name, so a killed program leaves nothing behind. A
// staged folder needs a hidden name, and so does a file on NFS. These are
// locked while they are in use, so that RemoveAbandonedOutputs can tell which
// ones a killed program left.
//
// Only one thread of the program may use this class.
class StagedOutput {
 public:
  StagedOutput() = default;
  StagedOutput(const StagedOutput&) = delete;
  StagedOutput& operator=(const StagedOutput&) = delete;
  // Removes the file or folder, unless it was moved into place.
  ~StagedOutput();

  // Call one of these two, once. `folder` must be on the same file system as
  // the final path, and `target` is the name of the output that is being
  // written.
  std::error_code OpenFile(const std::filesystem::path& folder,
                           const std::string& target);
  std::error_code OpenFolder(const std::filesystem::path& folder,
                             const std::string& target, mode_t mode);

  // Writes the file, and waits until it is on the disk.
  std::error_code Fill(const OutputContent& content) const;

  // Copies the owner and the permissions of the file `old`, as far as this user
  // is allowed to.
  void CopyPermissions(const std::filesystem::path& old) const;

  // Moves the file or folder to `path` in one step, replacing any file there.
  // It may be called again, to move it on.
  std::error_code MoveTo(const std::filesystem::path& path);

  int descriptor() const { return descriptor_; }
  // Returns the current path of a staged folder.
  const std::filesystem::path& path() const { return path_; }

 private:
  // Creates the output under a hidden name. `create` makes the path that it is
  // given, and returns an open descriptor of it.
  template <typename Create>
  std::error_code OpenHidden(Create create);

  std::optional<DeferredSignals> deferred_signals_;
  // The start of the hidden name.
  std::filesystem::path prefix_;
  // The path is empty while the file has no name.
  std::filesystem::path path_;
  int descriptor_ = -1;
  bool moved_ = false;
};

// Removes the staged files and folders for `target` that killed programs left
// in `folder`.
void RemoveAbandonedOutputs(const std::filesystem::path& folder,
                            const std::string& target);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_STAGED_OUTPUT_H_
