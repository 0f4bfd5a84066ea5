// Keeps the state of an unfinished `lanesim balance` in its output folder. The
// file's name holds the digest of the search's inputs, so searches of different
// inputs never replace each other's state.

#ifndef LANESIM_SERVICE_CLI_FILES_SAVED_SEARCH_H_
#define LANESIM_SERVICE_CLI_FILES_SAVED_SEARCH_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/balance.pb.h"

namespace lanesim::cli {

// Returns the path of the file for the search that `progress` belongs to.
std::string SavedSearchPath(const std::string& folder,
                            const v1::BalanceProgress& progress);

// Returns the file's bytes: JSON, with a digest that shows any damage.
std::string SavedSearchBytes(const v1::BalanceProgress& progress);

// Reads the saved state of the search that begins with `start`. The error is
// NotFound if there is none, DataLoss if the file is damaged or of other
// inputs, and InvalidArgument if it is unreadable or of a newer format than
// `start`.
absl::StatusOr<v1::BalanceProgress> ReadSavedSearch(
    const std::string& path, const v1::BalanceProgress& start);

// Returns the paths of the other saved searches in the folder of `path`.
std::vector<std::string> OtherSavedSearches(const std::string& path);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_SAVED_SEARCH_H_
