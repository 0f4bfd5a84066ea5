// Produces the files of the folder that `lanesim balance` writes.

#ifndef LANESIM_SERVICE_CLI_FILES_BALANCE_FILES_H_
#define LANESIM_SERVICE_CLI_FILES_BALANCE_FILES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/balance.pb.h"
#include "service/cli/files/patch_base.h"
#include "service/cli/io/output_folder.h"
#include "sim/catalog/catalog.h"

namespace lanesim::cli {

inline constexpr char kPatchName[] = "patch.txtpb";
inline constexpr char kPatchWorkbookName[] = "patch.xlsx";
inline constexpr char kPatchNotesName[] = "notes.md";
inline constexpr char kBalanceJsonName[] = "balance.json";

// Describes the folder that BalanceFiles fills.
FolderSpec BalanceFolderSpec();

// Returns the patch as text and as a workbook, its notes, the page and the
// JSON. `patched` is the base after the user's `settings` and then the report's
// edits. Both forms of the patch are read back, and it is an Internal error if
// one does not give `patched`. `report` must outlive the files.
absl::StatusOr<std::vector<FolderFile>> BalanceFiles(
    const v1::BalanceReport& report, const PatchBase& base,
    const std::vector<std::string>& settings, const catalog::Catalog& patched,
    bool korean);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_BALANCE_FILES_H_
