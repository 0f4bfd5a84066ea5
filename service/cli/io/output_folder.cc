#include "service/cli/io/output_folder.h"

#include <algorithm>
#include <list>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "service/cli/io/file_system.h"
#include "service/cli/io/locked_folder.h"
#include "service/cli/io/manifest.h"
#include "service/cli/io/staged_output.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"

namespace lanesim::cli {

namespace fs = std::filesystem;

namespace {

// Checks whether a folder's old files may be replaced, and replaces them.
class FolderWriter {
 public:
  FolderWriter(const OutputPath& path, const FolderSpec& spec,
               const OverwritePolicy& policy)
      : path_(path), spec_(spec), policy_(policy) {}

  // Locks the folder, and refuses it if a file is in the output's way.
  absl::Status Inspect(LockedFolder& locked) {
    std::error_code error = locked.Lock();
    std::vector<std::string> names;
    if (!error) names = NamesIn(path_.target, error);
    if (error) return WriteStatus(path_.given, error);

    const Manifest listed = ReadManifest(path_.target);
    std::vector<std::string> unlisted;
    for (const std::string& name : names) {
      if (const auto entry = listed.find(name); entry != listed.end()) {
        old_.insert(*entry);
      } else if (spec_.has_name(name) && IsPlainFile(name)) {
        unlisted.push_back(name);
      }
    }
    // If the manifest lists an output of this kind, then a file that it does
    // not list cannot be lanesim's.
    const bool was_listed = std::ranges::any_of(old_, [this](const auto& file) {
      return file.second.kind == spec_.kind;
    });
    if (!unlisted.empty() && !was_listed)
      untouched_ = spec_.recognize(path_.target, unlisted);

    std::vector<std::string> faults;
    for (const std::string& name : names) {
      if (!spec_.has_name(name)) continue;
      const absl::Status status = InspectFile(name);
      if (!status.ok()) faults.emplace_back(status.message());
    }
    if (faults.empty()) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrJoin(faults, "\n"));
  }

  absl::Status Write(const std::vector<FolderFile>& files) {
    RemoveAbandonedOutputs(NearestExisting(ParentOf(path_.target)),
                           path_.target.filename());
    RemoveAbandonedOutputs(path_.target, path_.target.filename());
    for (const FolderFile& file : files) {
      StagedOutput& staged = staged_files_.emplace_back(file.name).staged;
      if (const std::error_code error = Fill(staged, file.content))
        return WriteStatus(DisplayPath(file.name), error);
      new_[file.name] = {FileDigest(staged.descriptor()), spec_.kind};
    }
    if (NameExists(path_.target)) return ReplaceFiles();
    StagedOutput folder;
    const std::error_code error = MakeFolder(folder);
    if (error != std::errc::directory_not_empty &&
        error != std::errc::file_exists) {
      return WriteStatus(path_.given, error);
    }
    // Another writer made the folder first, so the manifest must be made anew.
    staged_files_.pop_front();
    return ReplaceFiles();
  }

 private:
  std::string DisplayPath(const std::string& name) const {
    return fs::path(path_.given) / name;
  }

  bool IsPlainFile(const std::string& name) const {
    std::error_code missing;
    return fs::is_regular_file(
        fs::symlink_status(path_.target / name, missing));
  }

  // Returns why the file must not be replaced without --force, or "" if it may
  // be.
  std::string WhyProtected(const std::string& name) const {
    if (!IsPlainFile(name)) return "is not a regular file";
    const auto entry = old_.find(name);
    if (entry == old_.end()) {
      return untouched_.contains(name)
                 ? ""
                 : "was edited, or is not known to be lanesim's";
    }
    if (entry->second.digest != FileDigest(path_.target / name))
      return "was edited after lanesim wrote it";
    if (entry->second.kind == spec_.kind) return "";
    return absl::StrCat("belongs to the ", text::Escape(entry->second.kind),
                        " in this folder");
  }

  absl::Status InspectFile(const std::string& name) {
    const fs::path path = path_.target / name;
    std::error_code missing;
    if (fs::is_directory(fs::symlink_status(path, missing)))
      return WriteStatus(DisplayPath(name),
                         make_error_code(std::errc::is_a_directory));
    const std::string cause = WhyProtected(name);
    if (cause.empty()) untouched_.insert(name);
    absl::Status status = policy_.CheckNotInput(path, DisplayPath(name));
    status.Update(policy_.CheckReplaceable(path, DisplayPath(name), cause));
    return status;
  }

  std::error_code Fill(StagedOutput& staged,
                       const OutputContent& content) const {
    const std::error_code error =
        staged.OpenFile(NearestExisting(path_.target), path_.target.filename());
    return error ? error : staged.Fill(content);
  }

  std::error_code AddManifest(const Manifest& manifest) {
    return Fill(staged_files_.emplace_front(kManifestName).staged,
                ContentOf(ManifestText(manifest)));
  }

  std::error_code MakeFolder(StagedOutput& folder) {
    const fs::path parent = ParentOf(path_.target);
    std::error_code error = AddManifest(new_);
    if (!error) fs::create_directories(parent, error);
    if (!error)
      error = folder.OpenFolder(parent, path_.target.filename(), spec_.mode);
    if (!error) error = MoveAll(staged_files_, folder.path());
    if (!error) error = folder.MoveTo(path_.target);
    if (!error) SyncFolder(path_.target);
    if (!error) SyncFolder(parent);
    return error;
  }

  absl::Status ReplaceFiles() {
    LockedFolder locked(path_.target);
    // Somebody may have edited a file while the command worked.
    RETURN_IF_ERROR(Inspect(locked));
    std::vector<std::string> stale;
    for (const std::string& name : untouched_) {
      if (!new_.contains(name)) stale.push_back(name);
      old_.erase(name);
    }
    // The files of other commands stay listed.
    new_.merge(old_);
    std::error_code error = AddManifest(new_);
    if (!error) error = locked.Replace(staged_files_, stale);
    return WriteStatus(path_.given, error);
  }

  const OutputPath& path_;
  const FolderSpec& spec_;
  const OverwritePolicy& policy_;
  Manifest old_;
  Manifest new_;
  // The old files that the output may replace or remove without --force.
  std::set<std::string> untouched_;
  std::list<StagedFile> staged_files_;
};

}  // namespace

absl::Status CheckOutputFolder(const OutputPath& path, const FolderSpec& spec,
                               const OverwritePolicy& policy) {
  RETURN_IF_ERROR(CheckWritable(path.target, path));
  if (spec.has_tables)
    RETURN_IF_ERROR(policy.CheckNotInput(path.target, path.given));
  if (!NameExists(path.target)) return absl::OkStatus();
  LockedFolder locked(path.target);
  return FolderWriter(path, spec, policy).Inspect(locked);
}

absl::Status WriteOutputFolder(const OutputPath& path, const FolderSpec& spec,
                               const OverwritePolicy& policy,
                               const std::vector<FolderFile>& files) {
  return FolderWriter(path, spec, policy).Write(files);
}

}  // namespace lanesim::cli
