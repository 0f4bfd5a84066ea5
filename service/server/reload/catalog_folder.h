// A folder of catalogs: NAME.txtpb and NAME.json, and a file `current` whose
// one line names the current one. Other files and dot-files do not count.
// Errors name the file and the cause. All functions are thread-safe.

#ifndef LANESIM_SERVICE_SERVER_RELOAD_CATALOG_FOLDER_H_
#define LANESIM_SERVICE_SERVER_RELOAD_CATALOG_FOLDER_H_

#include <string>

#include "absl/status/statusor.h"
#include "service/server/reload/file_snapshot.h"

namespace lanesim::server {

// The catalog files: the current one, and then the others by name.
absl::StatusOr<FileSnapshot> ReadCatalogFolder(const std::string& folder);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RELOAD_CATALOG_FOLDER_H_
