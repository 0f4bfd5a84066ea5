#include "service/server/reload/catalog_store.h"

#include <filesystem>
#include <string>
#include <system_error>
#include <utility>

#include "absl/status/status.h"
#include "service/server/reload/catalog_files.h"
#include "service/server/reload/file_snapshot.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/load.h"
#include "sim/catalog/set_number.h"

namespace lanesim::server {
namespace {

// Loads from the snapshot, which is known to be complete. The files on disk may
// have changed again.
absl::StatusOr<CatalogSet> MakeSet(const FileSnapshot& files,
                                   const std::vector<std::string>& settings) {
  CatalogSet set;
  for (const FileContents& file : files) {
    if (file.is_base) continue;
    // The settings apply to every file, so their errors must name this one.
    const std::string place = text::Escape(file.path) + ": --set";
    ASSIGN_OR_RETURN(auto catalog,
                     catalog::LoadWithSettingsPlace(file.path, settings, place,
                                                    SnapshotReader(files)));
    if (!set.Find(catalog->version(), catalog->economy_version()).ok())
      set.catalogs.push_back(std::move(catalog));
  }
  return set;
}

}  // namespace

absl::StatusOr<std::shared_ptr<CatalogStore>> OpenCatalogStore(
    const CatalogSource& source) {
  if (!source.file.empty() && !source.folder.empty()) {
    return absl::InvalidArgumentError(
        "give --catalog or --catalog-dir, not both");
  }
  std::error_code reported_by_load;
  if (source.folder.empty() &&
      !std::filesystem::is_regular_file(source.file, reported_by_load) &&
      !std::filesystem::is_directory(source.file, reported_by_load)) {
    // The built-in catalog, or one from a pipe, is never reloaded.
    ASSIGN_OR_RETURN(auto catalog, catalog::Load(source.file, source.settings));
    return CatalogStore::Of({{std::move(catalog)}});
  }
  const auto read = [source, bases = BaseReader()]() mutable {
    return bases.WithBases(source.folder.empty()
                               ? ReadCatalogFile(source.file)
                               : ReadCatalogFolder(source.folder));
  };
  const auto make = [source](const FileSnapshot& files) {
    return MakeSet(files, source.settings);
  };
  return CatalogStore::Open({read, make});
}

}  // namespace lanesim::server
