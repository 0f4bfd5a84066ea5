#include "service/cli/files/patch_base.h"

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "service/cli/files/number_overlay.h"
#include "service/cli/io/file_system.h"
#include "service/cli/io/output_path.h"
#include "sim/base/spreadsheet/read.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/utf8.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/load.h"
#include "sim/catalog/parse.h"
#include "sim/catalog/tables/sheet_kind.h"

namespace lanesim::cli {

namespace fs = std::filesystem;

namespace {

// Returns a `base` that leads from the patch to the catalog, whether the patch
// is opened by `patch_path` or from inside its own folder.
std::optional<std::string> NameOfBase(const std::string& catalog_path,
                                      const std::string& patch_path) {
  std::error_code then_no_match;
  const fs::path absolute =
      fs::absolute(catalog_path, then_no_match).lexically_normal();
  const fs::path patch = fs::absolute(patch_path, then_no_match);
  const fs::path relative =
      absolute.lexically_relative(patch.lexically_normal().parent_path());
  const auto leads_there = [&](const fs::path& from, const std::string& name) {
    const std::optional<std::string> found = catalog::BasePath(from, name);
    return found && FileIdOf(*found) == FileIdOf(catalog_path);
  };
  // A file that is called "builtin" needs the dot.
  for (const fs::path& name : {relative, "." / relative, absolute}) {
    if (text::IsUtf8(name.string()) && leads_there(patch_path, name) &&
        leads_there(fs::weakly_canonical(patch, then_no_match), name)) {
      return name.string();
    }
  }
  return std::nullopt;
}

absl::StatusOr<catalog::Draft> ReadBaseDraft(const std::string& path) {
  return spreadsheet::IsSpreadsheetPath(path)
             ? DraftOfSheets(
                   spreadsheet::ReadSheets(path, tables::RequirementOfFile))
             : catalog::ReadTextDraft(path);
}

}  // namespace

absl::StatusOr<PatchBase> FindPatchBase(const std::string& catalog_path,
                                        const std::string& patch_path) {
  if (catalog_path.empty()) return PatchBase{"builtin", catalog::BuiltIn()};
  const auto refusal = [&catalog_path](absl::string_view cause) {
    return absl::InvalidArgumentError(absl::StrCat(
        text::Escape(catalog_path), ": cannot be the base of a patch: ", cause,
        "\nsave it with `lanesim catalog export`, and give that to --catalog"));
  };
  std::error_code missing;
  ASSIGN_OR_RETURN(const OutputPath followed, FollowPath(catalog_path));
  if (followed.descriptor >= 0 || fs::is_other(catalog_path, missing))
    return refusal("it is a stream, and cannot be read again");
  const std::optional<std::string> name = NameOfBase(catalog_path, patch_path);
  if (!name) return refusal("an overlay's `base` cannot spell its path");

  // The first file to be read is the patch, and all others are its bases.
  bool is_patch = true;
  auto loaded = catalog::Load(patch_path, {}, [&](const std::string& path) {
    return std::exchange(is_patch, false)
               ? catalog::ParseDraft(OverlayText(*name, {}, {}), path)
               : ReadBaseDraft(path);
  });
  if (!loaded.ok()) return refusal(loaded.status().message());
  return PatchBase{*name, *std::move(loaded)};
}

}  // namespace lanesim::cli
