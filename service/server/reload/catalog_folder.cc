#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "service/server/reload/catalog_files.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/load.h"

namespace lanesim::server {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxCatalogs = 64;
constexpr int64_t kMaxCurrentBytes = 4096;

// Returns the real folder to read, or an empty path if `folder` is missing.
// Kubernetes writes each generation of a ConfigMap into a new folder, and then
// points `..data` at it. Links to new files appear only afterwards.
fs::path Generation(const fs::path& folder) {
  std::error_code error;
  fs::path data = fs::canonical(folder / "..data", error);
  return error ? fs::canonical(folder, error) : data;
}

absl::StatusOr<std::vector<std::string>> ListCatalogs(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.')) continue;
    if (absl::EndsWithIgnoreCase(name, ".txtpb") ||
        absl::EndsWithIgnoreCase(name, ".json")) {
      names.push_back(name);
    }
  }
  if (error)
    return text::FileError(folder.string(),
                           "cannot be read: " + error.message());
  if (names.empty() || names.size() > kMaxCatalogs) {
    return text::FileError(
        folder.string(),
        absl::StrCat("must hold 1 to ", kMaxCatalogs,
                     " catalogs (NAME.txtpb or NAME.json), not ",
                     names.size()));
  }
  std::ranges::sort(names);
  return names;
}

absl::Status PutCurrentFirst(const fs::path& current,
                             std::vector<std::string>& names) {
  ASSIGN_OR_RETURN(const FileSnapshot file,
                   ReadFiles({current}, kMaxCurrentBytes));
  const std::string name(absl::StripAsciiWhitespace(file.front().text));
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    return text::FileError(
        current.string(),
        absl::StrCat("must be one line that names a catalog of its "
                     "folder (",
                     text::Escape(absl::StrJoin(names, ", ")), "), not ",
                     text::Quote(name)));
  }
  std::rotate(names.begin(), found, found + 1);
  return absl::OkStatus();
}

absl::StatusOr<FileSnapshot> ReadGeneration(const fs::path& folder) {
  ASSIGN_OR_RETURN(std::vector<std::string> names, ListCatalogs(folder));
  RETURN_IF_ERROR(PutCurrentFirst(folder / "current", names));
  for (std::string& name : names) name = folder / name;
  return ReadFiles(names, catalog::kMaxFileBytes);
}

}  // namespace

absl::StatusOr<FileSnapshot> ReadCatalogFolder(const std::string& folder) {
  while (true) {
    const fs::path generation = Generation(folder);
    absl::StatusOr<FileSnapshot> files =
        ReadGeneration(generation.empty() ? fs::path(folder) : generation);
    // A generation that was replaced meanwhile may have been half deleted.
    if (Generation(folder) != generation) continue;
    if (!files.ok()) return files;
    for (FileContents& file : *files)
      file.path = folder / fs::path(file.path).filename();
    return files;
  }
}

}  // namespace lanesim::server
