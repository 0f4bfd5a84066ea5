// A file or a new folder that nobody sees until it is whole.
//
//   Draft draft;
//   draft.OpenFile("pages", "battle.html");  // Check each error.
//   draft.Fill(content);
//   draft.MoveTo("pages/battle.html");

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

// A file has no name, so a killed program leaves nothing of it. A folder needs
// a hidden name, and so does a file on NFS. Those are locked while in use, so
// that RemoveAbandonedDrafts can tell which ones a killed program left.
//
// Only one thread may use drafts.
class StagedOutput {
 public:
  StagedOutput() = default;
  StagedOutput(const StagedOutput&) = delete;
  StagedOutput& operator=(const StagedOutput&) = delete;
  // Removes the draft, unless it was moved.
  ~StagedOutput();

  // Call one of these, once. `folder` must be on the file system that the draft
  // is bound for, and `target` is the name of the output that it is part of.
  std::error_code OpenFile(const std::filesystem::path& folder,
                           const std::string& target);
  std::error_code OpenFolder(const std::filesystem::path& folder,
                             const std::string& target, mode_t mode);

  // Writes the file, and waits until it is on the disk.
  std::error_code Fill(const OutputContent& content) const;

  // Takes over the owner and the permissions of `old`, as far as is allowed.
  void CopyPermissions(const std::filesystem::path& old) const;

  // Replaces whatever file has that name, in one step. It may be repeated.
  std::error_code MoveTo(const std::filesystem::path& path);

  int descriptor() const { return descriptor_; }
  // Where a folder is.
  const std::filesystem::path& path() const { return path_; }

 private:
  // `create` makes the path that it is given, and returns it opened.
  template <typename Create>
  std::error_code OpenHidden(Create create);

  std::optional<DeferredSignals> deferred_signals_;
  // What its hidden name starts with.
  std::filesystem::path prefix_;
  // Empty while it has no name.
  std::filesystem::path path_;
  int descriptor_ = -1;
  bool moved_ = false;
};

// Removes the drafts for `target` that killed programs left in `folder`.
void RemoveAbandonedOutputs(const std::filesystem::path& folder,
                            const std::string& target);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_STAGED_OUTPUT_H_
