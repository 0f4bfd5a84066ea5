// Takes a snapshot of catalog files together with the base catalogs that their
// overlays build on, so that loading them needs no further read from disk.

#ifndef LANESIM_SERVICE_SERVER_RELOAD_CATALOG_FILES_H_
#define LANESIM_SERVICE_SERVER_RELOAD_CATALOG_FILES_H_

#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "service/server/reload/file_snapshot.h"
#include "sim/catalog/draft.h"

namespace lanesim::server {

// Reads one catalog. If `path` holds tables, they are converted to a catalog in
// text format, so that an edit to any table changes the snapshot. Thread-safe.
absl::StatusOr<FileSnapshot> ReadCatalogFile(const std::string& path);

// Adds to a snapshot the base catalogs that it needs. Not thread-safe.
class BaseReader {
 public:
  // Returns `files`, followed by each base that they need and do not include,
  // marked `is_base`. An error passed in is returned as is. Faults such as a
  // missing base are left for catalog::Load, which reports their locations.
  absl::StatusOr<FileSnapshot> WithBases(absl::StatusOr<FileSnapshot> files);

 private:
  struct CachedBase {
    size_t text_hash = 0;
    std::optional<std::string> base;
  };

  CachedBase FindBase(const FileContents& file) const;

  // The base that each path named in the previous call, so that a poll parses
  // only the files that have changed.
  std::map<std::string, CachedBase> cache_;
};

// Returns a reader for catalog::Load that reads from `files` and never from
// disk. `files` must outlive it.
catalog::DraftReader SnapshotReader(const FileSnapshot& files);

// Reads the folder of `--catalog-dir`: catalogs named NAME.txtpb or NAME.json,
// and a file `current` whose one line names the current one. That comes first,
// and the others follow by name. Other files and dot-files are ignored. Errors
// name the file and the cause. Thread-safe.
absl::StatusOr<FileSnapshot> ReadCatalogFolder(const std::string& folder);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RELOAD_CATALOG_FILES_H_
