// Checks and writes an output that is a folder. Commands use outputs.h.

#ifndef LANESIM_SERVICE_CLI_IO_OUTPUT_FOLDER_H_
#define LANESIM_SERVICE_CLI_IO_OUTPUT_FOLDER_H_

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "service/cli/io/output_path.h"
#include "service/cli/io/streams.h"

namespace lanesim::cli {

struct FolderSpec {
  // The kind of output in one word, such as "export". An output replaces only
  // files of its own kind.
  std::string kind;
  // Returns whether this kind of output can have a file of this name. An
  // unedited old file of such a name is removed if the new output lacks it.
  std::function<bool(const std::string& name)> has_name;
  // Given the regular files `names`, returns the ones whose contents show that
  // they are unedited outputs. It is used only if the folder's manifest lists
  // no output of this kind.
  std::function<std::set<std::string>(const std::filesystem::path& folder,
                                      const std::vector<std::string>& names)>
      recognize;
  // Whether the output has CSV files. It then must not go into a folder from
  // which the catalog's tables were read.
  bool has_tables = false;
  // The permissions of a new folder, before the umask.
  mode_t mode = 0777;
};

struct FolderFile {
  std::string name;
  OutputContent content;
};

absl::Status CheckOutputFolder(const OutputPath& path, const FolderSpec& spec,
                               const OverwritePolicy& policy);

// Writes all of `files` or none, and leaves the folder's other files alone. The
// last file should be the one by which readers know that the output is there.
absl::Status WriteOutputFolder(const OutputPath& path, const FolderSpec& spec,
                               const OverwritePolicy& policy,
                               const std::vector<FolderFile>& files);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_OUTPUT_FOLDER_H_
