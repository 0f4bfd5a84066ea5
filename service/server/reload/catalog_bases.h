// Lets a snapshot of catalog files be loaded without the disk, overlays too.

#ifndef LANESIM_SERVICE_SERVER_RELOAD_CATALOG_BASES_H_
#define LANESIM_SERVICE_SERVER_RELOAD_CATALOG_BASES_H_

#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "service/server/reload/file_snapshot.h"
#include "sim/catalog/draft.h"

namespace lanesim::server {

// One catalog. Tables come as the text of the catalog that they give, so a
// change to any of their files shows. Thread-safe.
absl::StatusOr<FileSnapshot> ReadCatalogFile(const std::string& path);

// Not thread-safe.
class BaseReader {
 public:
  // `files`, and after them each base that they need and lack, marked
  // `is_base`. Faults of the catalogs, such as a missing base, are left for
  // loading to report with their places.
  absl::StatusOr<FileSnapshot> WithBases(absl::StatusOr<FileSnapshot> files);

 private:
  struct CachedBase {
    size_t text_hash = 0;
    std::optional<std::string> base;
  };

  CachedBase FindBase(const FileContents& file) const;

  // By path, from the last call, so that a poll parses only what has changed.
  std::map<std::string, CachedBase> cache_;
};

// Reads from `files` alone, which must outlive it.
catalog::DraftReader SnapshotReader(const FileSnapshot& files);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RELOAD_CATALOG_BASES_H_
