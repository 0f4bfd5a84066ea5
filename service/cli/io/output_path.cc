#include "service/cli/io/output_path.h"

#include <unistd.h>

#include <cerrno>
#include <climits>
#include <optional>
#include <system_error>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "service/cli/io/file_system.h"
#include "service/cli/io/staged_output.h"
#include "sim/base/text/quote.h"

namespace lanesim::cli {

namespace fs = std::filesystem;

absl::StatusOr<OutputPath> FollowPath(const std::string& given) {
  if (given == "-") return OutputPath{given, "/proc/self/fd/1", STDOUT_FILENO};
  OutputPath path = {.given = given, .target = given};
  fs::path& target = path.target;
  // Linux follows at most this many links too.
  constexpr int kMaxLinks = 40;
  for (int links = 0; links < kMaxLinks; ++links) {
    while (target.has_parent_path() && target.has_relative_path() &&
           (target.filename().empty() || target.filename() == ".")) {
      target = target.parent_path();
    }
    std::error_code error;
    if (int number = 0;
        fs::equivalent(ParentOf(target), "/proc/self/fd", error) &&
        absl::SimpleAtoi(target.filename().string(), &number)) {
      path.descriptor = number;
      return path;
    }
    const fs::file_status status = fs::symlink_status(target, error);
    if (error && error != std::errc::no_such_file_or_directory)
      return WriteStatus(given, error);
    if (fs::is_symlink(status)) {
      target = target.parent_path() / fs::read_symlink(target, error);
      continue;
    }
    for (const fs::path& name : target) {
      if (name.native().size() > NAME_MAX)
        return WriteStatus(given,
                           make_error_code(std::errc::filename_too_long));
    }
    return path;
  }
  return WriteStatus(given,
                     make_error_code(std::errc::too_many_symbolic_link_levels));
}

std::string PathKey(const fs::path& path) {
  // The missing folders will be created as real folders, so a ".." after one of
  // them can be resolved as text.
  fs::path base = NearestExisting(path);
  const fs::path whole =
      base / path.lexically_relative(base).lexically_normal();
  base = NearestExisting(whole);
  const file::FileId id = FileIdOf(base).value_or(file::FileId());
  const fs::path rest = whole.lexically_relative(base);
  return absl::StrCat(id.first, ":", id.second, "/",
                      rest == "." ? "" : (rest / "").string());
}

absl::Status CheckWritable(const fs::path& folder, const OutputPath& output) {
  return WriteStatus(output.given,
                     StagedOutput().OpenFile(NearestExisting(folder),
                                             output.target.filename()));
}

absl::Status OverwritePolicy::CheckNotInput(const fs::path& path,
                                            const std::string& shown) const {
  const std::optional<file::FileId> id = FileIdOf(path);
  if (!id || !inputs.contains(*id)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      text::Escape(shown) +
      ": is one of this command's inputs; write the output to another place");
}

absl::Status OverwritePolicy::CheckReplaceable(const fs::path& path,
                                               const std::string& shown,
                                               std::string cause) const {
  // A rename ignores the old file's permissions, so they are checked here.
  if (cause.empty() && access(path.c_str(), W_OK) != 0 && errno == EACCES)
    cause = "is read-only";
  if (force || cause.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(text::Escape(shown), ": ", cause,
                   "; move it, write to another place, or use --force"));
}

}  // namespace lanesim::cli
