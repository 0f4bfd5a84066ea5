#include "service/server/reload/catalog_files.h"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <utility>

#include "absl/status/status.h"
#include "google/protobuf/text_format.h"
#include "sim/base/spreadsheet/read.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/load.h"
#include "sim/catalog/parse.h"
#include "sim/catalog/tables/load.h"

namespace lanesim::server {
namespace {

const FileContents* FileAt(const FileSnapshot& files,
                           const std::filesystem::path& path) {
  const auto found = std::ranges::find_if(files, [&](const FileContents& file) {
    return std::filesystem::path(file.path).lexically_normal() ==
           path.lexically_normal();
  });
  return found == files.end() ? nullptr : &*found;
}

}  // namespace

absl::StatusOr<FileSnapshot> ReadCatalogFile(const std::string& path) {
  if (!spreadsheet::IsSpreadsheetPath(path))
    return ReadFiles({path}, catalog::kMaxFileBytes);
  ASSIGN_OR_RETURN(const auto catalog, tables::LoadCatalog(path, {}));
  FileContents file = {.path = path};
  google::protobuf::TextFormat::PrintToString(catalog->proto(), &file.text);
  return FileSnapshot{std::move(file)};
}

absl::StatusOr<FileSnapshot> BaseReader::WithBases(
    absl::StatusOr<FileSnapshot> files) {
  if (!files.ok()) return files;
  std::map<std::string, CachedBase> known;
  size_t next = 0;
  for (int depth = 0; depth < catalog::kMaxOverlays; ++depth) {
    for (const size_t end = files->size(); next < end; ++next) {
      const CachedBase& seen = known[(*files)[next].path] =
          FindBase((*files)[next]);
      if (!seen.base || FileAt(*files, *seen.base) != nullptr) continue;
      absl::StatusOr<FileSnapshot> base = ReadCatalogFile(*seen.base);
      if (absl::IsNotFound(base.status())) continue;
      if (!base.ok()) return base;
      base->front().is_base = true;
      files->push_back(std::move(base->front()));
    }
  }
  cache_ = std::move(known);
  return files;
}

BaseReader::CachedBase BaseReader::FindBase(const FileContents& file) const {
  const size_t hash = std::hash<std::string>()(file.text);
  const auto known = cache_.find(file.path);
  if (known != cache_.end() && known->second.text_hash == hash)
    return known->second;
  const absl::StatusOr<catalog::Draft> draft =
      catalog::ParseDraft(file.text, file.path);
  return {hash, catalog::BasePath(file.path,
                                  draft.ok() ? draft->catalog.base() : "")};
}

catalog::DraftReader SnapshotReader(const FileSnapshot& files) {
  return [&files](const std::string& path) -> absl::StatusOr<catalog::Draft> {
    const FileContents* file = FileAt(files, path);
    if (file == nullptr)
      return absl::NotFoundError(text::Escape(path) + ": no such file");
    return catalog::ParseDraft(file->text, path);
  };
}

}  // namespace lanesim::server
