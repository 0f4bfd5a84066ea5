#include "service/cli/io/outputs.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "service/cli/io/file_system.h"
#include "service/cli/io/manifest.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"

namespace lanesim::cli {

absl::Status Outputs::Plan(OutputPlan plan) {
  policy_.inputs = recorder_.Stop();
  if (!plan.folder.path.empty())
    RETURN_IF_ERROR(PlanFolder(std::move(plan.folder)));
  for (OutputPlan::File& file : plan.files) {
    if (!file.path.empty()) RETURN_IF_ERROR(PlanFile(std::move(file)));
  }
  return absl::OkStatus();
}

absl::Status Outputs::PlanFolder(OutputPlan::Folder folder) {
  if (folder.path == "-") {
    return absl::InvalidArgumentError(
        "a folder cannot be written to standard output");
  }
  ASSIGN_OR_RETURN(const OutputPath path, FollowPath(folder.path));
  folder_.emplace(path, std::move(folder.spec));
  return CheckOutputFolder(path, folder_->second, policy_);
}

absl::Status Outputs::PlanFile(OutputPlan::File file) {
  ASSIGN_OR_RETURN(const OutputPath path, FollowPath(file.path));
  if (IsTaken(path)) {
    return absl::InvalidArgumentError(
        text::Escape(file.path) +
        ": is the place of two outputs; give each its own");
  }
  if (folder_ && PathKey(folder_->first.target)
                     .starts_with(PathKey(ParentOf(path.target)))) {
    file.spec.makes_folders = true;
  }
  files_.try_emplace(file.path, path, file.spec);
  return CheckOutputFile(path, file.spec, policy_);
}

bool Outputs::IsTaken(const OutputPath& path) const {
  std::error_code missing;
  // /dev/null or a terminal takes any number of outputs.
  if (std::filesystem::is_character_file(path.target, missing)) return false;
  const std::string key = PathKey(path.target);
  // Replacing the file of standard output would lose what is printed.
  if (path.descriptor < 0 &&
      std::filesystem::is_regular_file(path.target, missing) &&
      FileIdOf(path.target) == FileIdOf("/proc/self/fd/1")) {
    return true;
  }
  if (folder_) {
    const std::string folder = PathKey(folder_->first.target);
    const std::string name = path.target.filename();
    if (folder.starts_with(key) ||
        (folder == PathKey(ParentOf(path.target)) &&
         (name == kManifestName || folder_->second.has_name(name)))) {
      return true;
    }
  }
  return std::ranges::any_of(files_, [&key](const auto& other) {
    return PathKey(other.second.first.target) == key;
  });
}

absl::Status Outputs::WriteFile(const std::string& path,
                                const OutputContent& content) const {
  if (path.empty()) return absl::InvalidArgumentError("a file name is empty");
  const auto& [place, spec] = files_.at(path);
  return WriteOutputFile(place, spec, policy_, content);
}

bool Outputs::TakesStandardOutput() const {
  return std::ranges::any_of(files_, [](const auto& file) {
    return file.second.first.descriptor == STDOUT_FILENO;
  });
}

absl::Status Outputs::WriteFolder(const std::vector<FolderFile>& files) const {
  if (!folder_) return absl::InvalidArgumentError("a folder name is empty");
  return WriteOutputFolder(folder_->first, folder_->second, policy_, files);
}

}  // namespace lanesim::cli
