#include "service/cli/io/output_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "service/cli/io/file_system.h"
#include "service/cli/io/staged_output.h"
#include "sim/base/status_macros.h"

namespace lanesim::cli {

namespace fs = std::filesystem;

namespace {

bool IsPipeOrDevice(const OutputPath& path) {
  std::error_code missing;
  return fs::is_other(path.target, missing);
}

absl::Status CheckOldFile(const OutputPath& path, const FileSpec& spec,
                          const OverwritePolicy& policy) {
  std::error_code missing;
  if (!fs::is_regular_file(path.target, missing)) return absl::OkStatus();
  // Nothing is lost by replacing an empty file, such as one that mktemp made.
  const bool replaceable = !spec.is_untouched ||
                           fs::is_empty(path.target, missing) ||
                           spec.is_untouched(path.target);
  return policy.CheckReplaceable(
      path.target, path.given,
      replaceable ? "" : "was edited, or is not known to be lanesim's");
}

std::error_code WriteInPlace(const fs::path& path,
                             const OutputContent& content) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) return LastError();
  const std::error_code error = WriteContent(descriptor, content);
  close(descriptor);
  return error;
}

}  // namespace

absl::Status CheckOutputFile(const OutputPath& path, const FileSpec& spec,
                             const OverwritePolicy& policy) {
  std::error_code missing;
  if (path.given.ends_with('/') || path.given.ends_with("/.") ||
      fs::is_directory(path.target, missing)) {
    return WriteStatus(path.given, make_error_code(std::errc::is_a_directory));
  }
  RETURN_IF_ERROR(policy.CheckNotInput(path.target, path.given));
  if (path.descriptor >= 0) {
    return fcntl(path.descriptor, F_GETFD) >= 0
               ? absl::OkStatus()
               : WriteStatus(path.given, missing);
  }
  if (IsPipeOrDevice(path))
    return WriteStatus(path.given, ErrorOf(access(path.target.c_str(), W_OK)));
  const fs::path folder = ParentOf(path.target);
  if (!spec.makes_folders) {
    RETURN_IF_ERROR(
        WriteStatus(path.given, ErrorOf(access(folder.c_str(), F_OK))));
  }
  RETURN_IF_ERROR(CheckWritable(folder, path));
  return CheckOldFile(path, spec, policy);
}

absl::Status WriteOutputFile(const OutputPath& path, const FileSpec& spec,
                             const OverwritePolicy& policy,
                             const OutputContent& content) {
  if (path.descriptor >= 0)
    return WriteStatus(path.given, WriteContent(path.descriptor, content));
  if (IsPipeOrDevice(path))
    return WriteStatus(path.given, WriteInPlace(path.target, content));

  const fs::path folder = ParentOf(path.target);
  const fs::path nearest = NearestExisting(folder);
  RemoveAbandonedOutputs(nearest, path.target.filename());
  StagedOutput staged;
  std::error_code error = staged.OpenFile(nearest, path.target.filename());
  if (!error) {
    staged.CopyPermissions(path.target);
    error = staged.Fill(content);
  }
  if (!error && spec.makes_folders) fs::create_directories(folder, error);
  if (error) return WriteStatus(path.given, error);
  // Somebody may have edited the file while the command worked.
  absl::Status status = CheckOldFile(path, spec, policy);
  if (status.ok()) status = WriteStatus(path.given, staged.MoveTo(path.target));
  SyncFolder(folder);
  return status;
}

}  // namespace lanesim::cli
