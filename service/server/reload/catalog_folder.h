// Reads the folder of `--catalog-dir`. It holds catalogs, named NAME.txtpb or
// NAME.json, and a file `current` whose one line names the current catalog.
// Other files and dot-files are ignored.

#ifndef LANESIM_SERVICE_SERVER_RELOAD_CATALOG_FOLDER_H_
#define LANESIM_SERVICE_SERVER_RELOAD_CATALOG_FOLDER_H_

#include <string>

#include "absl/status/statusor.h"
#include "service/server/reload/file_snapshot.h"

namespace lanesim::server {

// Returns the current catalog's file first, and then the others sorted by name.
// Errors name the file and the cause. Thread-safe.
absl::StatusOr<FileSnapshot> ReadCatalogFolder(const std::string& folder);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RELOAD_CATALOG_FOLDER_H_
