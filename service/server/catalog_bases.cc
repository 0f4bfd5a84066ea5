#include "service/server/catalog_bases.h"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <utility>

#include "absl/status/status.h"
#include "google/protobuf/text_format.h"
#include "sim/catalog/load.h"
#include "sim/catalog/parse.h"
#include "sim/sheets/read.h"
#include "sim/tables/load.h"
#include "sim/text/quote.h"

namespace lanesim::server {
namespace {

const File* FileAt(const Files& files, const std::filesystem::path& path) {
  const auto found = std::ranges::find_if(files, [&](const File& file) {
    return std::filesystem::path(file.path).lexically_normal() ==
           path.lexically_normal();
  });
  return found == files.end() ? nullptr : &*found;
}

}  // namespace

absl::StatusOr<Files> ReadCatalogFile(const std::string& path) {
  if (!sheets::HoldsSheets(path))
    return ReadFiles({path}, catalog::kMaxFileBytes);
  const auto catalog = tables::Load(path, {});
  if (!catalog.ok()) return catalog.status();
  File file = {.path = path};
  google::protobuf::TextFormat::PrintToString((*catalog)->proto(), &file.text);
  return Files{std::move(file)};
}

absl::StatusOr<Files> BaseReader::WithBases(absl::StatusOr<Files> files) {
  if (!files.ok()) return files;
  std::map<std::string, Known> known;
  size_t next = 0;
  for (int depth = 0; depth < catalog::kMaxOverlays; ++depth) {
    for (const size_t end = files->size(); next < end; ++next) {
      const Known& seen = known[(*files)[next].path] = Look((*files)[next]);
      if (!seen.base || FileAt(*files, *seen.base) != nullptr) continue;
      absl::StatusOr<Files> base = ReadCatalogFile(*seen.base);
      if (absl::IsNotFound(base.status())) continue;
      if (!base.ok()) return base;
      base->front().is_base = true;
      files->push_back(std::move(base->front()));
    }
  }
  known_ = std::move(known);
  return files;
}

BaseReader::Known BaseReader::Look(const File& file) const {
  const size_t hash = std::hash<std::string>()(file.text);
  const auto known = known_.find(file.path);
  if (known != known_.end() && known->second.text_hash == hash)
    return known->second;
  const absl::StatusOr<catalog::Draft> draft =
      catalog::Parse(file.text, file.path);
  return {hash, catalog::BasePath(file.path,
                                  draft.ok() ? draft->catalog.base() : "")};
}

catalog::DraftReader SnapshotReader(const Files& files) {
  return [&files](const std::string& path) -> absl::StatusOr<catalog::Draft> {
    const File* file = FileAt(files, path);
    if (file == nullptr)
      return absl::NotFoundError(text::Escape(path) + ": no such file");
    return catalog::Parse(file->text, path);
  };
}

}  // namespace lanesim::server
