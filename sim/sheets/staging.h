// Replaces files only when the new contents of all of them are on the disk.
//
//   Staging staging;
//   staging.Add("tables/units.csv", bytes);  // Check each status.
//   staging.Commit();

#ifndef LANESIM_SIM_SHEETS_STAGING_H_
#define LANESIM_SIM_SHEETS_STAGING_H_

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace lanesim::sheets {

// Errors are InvalidArgument, and open with the path. Not thread-safe.
class Staging {
 public:
  Staging() = default;
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  // Removes the files and folders that were not committed.
  ~Staging();

  // Makes an empty hidden file beside `path`, and any folders on the way. The
  // caller fills the file whose path is returned. A link is followed, and a
  // file that is replaced keeps its permissions.
  absl::StatusOr<std::string> Reserve(const std::string& path);

  // The same, filled with `bytes`.
  absl::Status Add(const std::string& path, std::string_view bytes);

  // Each file is replaced in one step, and they follow at once.
  absl::Status Commit();

 private:
  struct File {
    std::filesystem::path temporary;
    std::filesystem::path target;
  };

  std::error_code MakeFolder(const std::filesystem::path& folder);

  std::vector<File> files_;
  std::vector<std::filesystem::path> new_folders_;
};

}  // namespace lanesim::sheets

#endif  // LANESIM_SIM_SHEETS_STAGING_H_
