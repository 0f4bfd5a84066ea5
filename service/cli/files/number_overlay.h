// Writes the overlay that turns one catalog into another, when the two differ
// only in numbers. It holds nothing but those numbers and, since an overlay
// replaces a list without ids whole, the rest of such a list. All functions are
// thread-safe.

#ifndef LANESIM_SERVICE_CLI_FILES_NUMBER_OVERLAY_H_
#define LANESIM_SERVICE_CLI_FILES_NUMBER_OVERLAY_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/draft.h"

namespace lanesim::cli {

// In these two functions `base` is the overlay's `base`, and must be UTF-8.

// Returns the overlay in the text format.
std::string OverlayText(const std::string& base, const v1::Catalog& before,
                        const v1::Catalog& after);

// Returns the overlay as tables, without the sheets and columns that it does
// not need.
std::vector<spreadsheet::Sheet> OverlaySheets(const std::string& base,
                                              const v1::Catalog& before,
                                              v1::Catalog after);

// Reads tables as a draft. Any faulty cell gives InvalidArgument.
absl::StatusOr<catalog::Draft> DraftOfSheets(
    absl::StatusOr<std::vector<spreadsheet::Sheet>> sheets);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_NUMBER_OVERLAY_H_
