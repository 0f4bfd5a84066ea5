// Defines Outputs, which checks and writes every file and folder of a command.
// docs/cli.md states the rules for users.
//
//   Outputs outputs(options.force);
//   ...  // Read all the inputs.
//   outputs.Plan({.files = {{options.html}}});  // Check each status.
//   ...  // Do the work.
//   outputs.WriteFile(options.html, content);

#ifndef LANESIM_SERVICE_CLI_IO_OUTPUTS_H_
#define LANESIM_SERVICE_CLI_IO_OUTPUTS_H_

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "service/cli/io/output_file.h"
#include "service/cli/io/output_folder.h"
#include "service/cli/io/output_path.h"
#include "service/cli/io/streams.h"
#include "sim/base/file/file.h"

namespace lanesim::cli {

// Lists the outputs of a command. An empty path stands for an output that the
// user did not ask for.
struct OutputPlan {
  struct File {
    std::string path;
    FileSpec spec{};
  };
  struct Folder {
    std::string path;
    FolderSpec spec{};
  };

  std::vector<File> files{};
  Folder folder{};
};

// A path that cannot or must not be written gives InvalidArgument, and a write
// that fails gives DataLoss. Only one instance may exist at a time, and only
// one thread may use it.
class Outputs {
 public:
  // Each file that is read from now until Plan counts as an input, and is never
  // replaced. `force` allows replacing files that are edited, read-only or not
  // lanesim's.
  explicit Outputs(bool force) : policy_{.force = force} {}

  // Checks that all the outputs can be written, and writes none. Call it once.
  absl::Status Plan(OutputPlan plan);

  // Writes a file. `path` must be in the plan, and "-" is standard output.
  absl::Status WriteFile(const std::string& path,
                         const OutputContent& content) const;

  // Writes the planned folder. Call it before WriteFile, since a file may go
  // inside the new folder.
  absl::Status WriteFolder(const std::vector<FolderFile>& files) const;

  // Returns whether a planned file goes to standard output. The command must
  // then print nothing else.
  bool TakesStandardOutput() const;

 private:
  absl::Status PlanFolder(OutputPlan::Folder folder);
  absl::Status PlanFile(OutputPlan::File file);
  bool IsTaken(const OutputPath& path) const;

  file::InputRecorder recorder_;
  OverwritePolicy policy_;
  std::optional<std::pair<OutputPath, FolderSpec>> folder_;
  // The key is the path as the user gave it.
  std::map<std::string, std::pair<OutputPath, FileSpec>> files_;
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_OUTPUTS_H_
