#include "service/cli/files/balance_files.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/util/message_differencer.h"
#include "service/cli/files/meta_files.h"
#include "service/cli/files/number_overlay.h"
#include "service/cli/files/report_folder.h"
#include "service/cli/print/balance_notes.h"
#include "sim/base/spreadsheet/workbook.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/overlay.h"
#include "sim/catalog/parse.h"

namespace lanesim::cli {
namespace {

std::string PatchComment(const v1::BalanceReport& report,
                         const std::vector<std::string>& settings) {
  std::string comment =
      "# proto-file: proto/lanesim/v1/catalog.proto\n"
      "# proto-message: lanesim.v1.Catalog\n#\n";
  if (!settings.empty()) comment += "# These changes were given with --set:\n";
  for (const std::string& setting : settings)
    absl::StrAppend(&comment, "#   ", text::Escape(setting), "\n");
  comment += report.edits().empty()
                 ? "# `lanesim balance` made no edit.\n"
                 : "# `lanesim balance` made these edits, in this order. Each "
                   "is as --set takes it.\n";
  for (const v1::BalanceEdit& edit : report.edits()) {
    for (const std::string& setting : edit.settings())
      absl::StrAppend(&comment, "#   ", text::Escape(setting), "\n");
  }
  return comment + "\n";
}

absl::Status MergeAndCompare(absl::StatusOr<catalog::Draft> draft,
                             const PatchBase& base,
                             const catalog::Catalog& patched) {
  RETURN_IF_ERROR(draft.status());
  if (draft->catalog.base() != base.name)
    return absl::InternalError("it names another base");
  ASSIGN_OR_RETURN(
      catalog::MergedCatalog merged,
      catalog::ApplyOverlay({.catalog = base.catalog->proto(), .locate = {}},
                            *std::move(draft)));
  merged.catalog.set_format_version(patched.proto().format_version());
  ASSIGN_OR_RETURN(const auto loaded,
                   catalog::Catalog::Create(std::move(merged.catalog)));
  // Tables leave out empty messages, so the comparison allows for those. The
  // version then tells a 0 from a number that is not set.
  return loaded->version() == patched.version() &&
                 google::protobuf::util::MessageDifferencer::Equivalent(
                     loaded->proto(), patched.proto())
             ? absl::OkStatus()
             : absl::InternalError("it gives another catalog");
}

absl::Status VerifyPatch(const char* name, absl::StatusOr<catalog::Draft> draft,
                         const PatchBase& base,
                         const catalog::Catalog& patched) {
  absl::Status status = MergeAndCompare(std::move(draft), base, patched);
  if (status.ok()) return status;
  return absl::InternalError(absl::StrCat(
      name, " would not load as the patched catalog: ", status.message()));
}

}  // namespace

FolderSpec BalanceFolderSpec() {
  FolderSpec spec = ReportFolderSpec(kBalanceJsonName);
  spec.has_name = [of_any_report = spec.has_name](const std::string& name) {
    return of_any_report(name) || name == kPatchName ||
           name == kPatchWorkbookName || name == kPatchNotesName;
  };
  return spec;
}

absl::StatusOr<std::vector<FolderFile>> BalanceFiles(
    const v1::BalanceReport& report, const PatchBase& base,
    const std::vector<std::string>& settings, const catalog::Catalog& patched,
    bool korean) {
  const v1::Catalog& before = base.catalog->proto();
  std::string overlay = PatchComment(report, settings) +
                        OverlayText(base.name, before, patched.proto());
  RETURN_IF_ERROR(VerifyPatch(
      kPatchName, catalog::ParseDraft(overlay, kPatchName), base, patched));
  ASSIGN_OR_RETURN(std::string workbook,
                   spreadsheet::FormatWorkbook(
                       OverlaySheets(base.name, before, patched.proto()),
                       kPatchWorkbookName));
  RETURN_IF_ERROR(VerifyPatch(
      kPatchWorkbookName,
      DraftOfSheets(spreadsheet::ParseWorkbook(workbook, kPatchWorkbookName)),
      base, patched));

  std::vector<FolderFile> files = ReportFiles(report, kBalanceJsonName, korean);
  files.insert(files.begin(),
               {{kPatchName, ContentOf(std::move(overlay))},
                {kPatchWorkbookName, ContentOf(std::move(workbook))},
                {kPatchNotesName, ContentOf(BalanceNotes(report, *base.catalog,
                                                         patched, korean))}});
  return files;
}

}  // namespace lanesim::cli
