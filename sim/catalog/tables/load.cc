#include "sim/catalog/tables/load.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/spreadsheet/read.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/draft.h"
#include "sim/catalog/load.h"
#include "sim/catalog/tables/base_index.h"
#include "sim/catalog/tables/cell_text.h"
#include "sim/catalog/tables/import.h"
#include "sim/catalog/tables/sheet_kind.h"
#include "sim/catalog/tables/table_faults.h"

namespace lanesim::tables {
namespace {

// catalog::Load opens each fault's line with the place that its draft gives.
// These marks, which no escaped name can hold, tell those lines apart: a fault
// in a table, and one that only follows from a bad cell.
constexpr char kInTable = '\x01';
constexpr char kExplained = '\x02';

// Reads the files of one chain of overlays, and keeps their cells' faults.
class Importer {
 public:
  absl::StatusOr<catalog::Draft> Read(const std::string& path) {
    std::vector<BaseReference> base_references;
    absl::StatusOr<catalog::Draft> draft =
        spreadsheet::IsSpreadsheetPath(path) ? ReadTables(path, base_references)
                                             : catalog::ReadTextDraft(path);
    if (draft.ok())
      files_.push_back({draft->catalog, std::move(base_references)});
    return draft;
  }

  // The cells' faults, and then those of `loaded` that add to them.
  absl::Status Faults(const absl::Status& loaded) && {
    CheckBaseReferences();
    if (!absl::IsInvalidArgument(loaded) && faults_.empty()) return loaded;
    std::vector<std::string> lines;
    if (!faults_.empty()) lines.emplace_back(faults_.ToStatus().message());
    bool dropped = false;
    for (const absl::string_view line :
         absl::StrSplit(loaded.message(), '\n', absl::SkipEmpty())) {
      // A count of further faults is as much in doubt as those before it.
      if (IsNoise(line) || (dropped && absl::StartsWith(line, "and "))) {
        dropped = true;
      } else if (line.front() == kInTable) {
        lines.push_back(WithEnumWords({line.data() + 1, line.size() - 1}));
      } else {
        lines.emplace_back(line);
      }
    }
    return absl::InvalidArgumentError(absl::StrJoin(lines, "\n"));
  }

 private:
  struct LoadedFile {
    v1::Catalog catalog;
    std::vector<BaseReference> base_references;
  };

  absl::StatusOr<catalog::Draft> ReadTables(
      const std::string& path, std::vector<BaseReference>& base_references) {
    ASSIGN_OR_RETURN(auto sheets, spreadsheet::ReadSheets(path, NeedOfFile));
    // All its files were notes. This stands in, so that the fault has a place.
    if (sheets.empty()) sheets.push_back({.place = path});
    // "Save as" leaves the old file behind, and either may be the one meant.
    for (const std::filesystem::path workbook :
         spreadsheet::ListWorkbooks(path)) {
      const std::string name = workbook.stem();
      const TableSchema* table = TableNamed(name);
      if (table == nullptr || IsNotesSheet(name)) continue;
      faults_.Add({workbook},
                  "is named as the table " + table->name +
                      ", but a folder's tables are read only from CSV files; "
                      "save it as CSV, "
                      "and move it out of the folder or start its name with #");
    }
    ImportResult import = ImportSheets(std::move(sheets), faults_);
    // The report has the cause.
    if (!import.worth_checking) return absl::AbortedError("");
    // They have every table, so they are not an overlay that forgot its base.
    if (import.draft.catalog.base().empty()) {
      muted_.insert(text::Escape(path) + ": has no `base`");
    }
    base_references = std::move(import.base_references);
    import.draft.place_of = [place_of = import.draft.place_of,
                             is_secondary_fault = import.is_secondary_fault](
                                const catalog::Path& at) {
      return (is_secondary_fault(at) ? kExplained : kInTable) + place_of(at);
    };
    return std::move(import.draft);
  }

  void CheckBaseReferences() {
    if (files_.empty()) return;
    const std::string& bottom = files_.back().catalog.base();
    // The next base could not be read.
    if (catalog::BasePath("", bottom)) return;
    BaseIndex base_index;
    if (!bottom.empty()) base_index.Add(catalog::BuiltIn()->proto());
    for (; !files_.empty(); files_.pop_back()) {
      for (const BaseReference& reference : files_.back().base_references) {
        if (base_index.ExpectDefined(reference, faults_)) continue;
        muted_.insert(kInTable + reference.location.ToString());
      }
      if (files_.size() > 1) base_index.Add(files_.back().catalog);
    }
  }

  bool IsNoise(absl::string_view line) const {
    return line.front() == kExplained ||
           std::ranges::any_of(muted_, [&](const std::string& opening) {
             return absl::StartsWith(line, opening);
           });
  }

  TableFaults faults_;
  // From the top overlay down.
  std::vector<LoadedFile> files_;
  // The openings of lines to leave out.
  std::set<std::string> muted_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<const catalog::Catalog>> LoadCatalog(
    const std::string& path, absl::Span<const std::string> settings) {
  Importer importer;
  auto loaded = catalog::Load(path, settings, [&](const std::string& file) {
    return importer.Read(file);
  });
  RETURN_IF_ERROR(std::move(importer).Faults(loaded.status()));
  return loaded;
}

std::vector<std::string> UnreadWorkbooks(const std::string& path) {
  std::vector<std::string> warnings;
  for (const std::filesystem::path workbook :
       spreadsheet::ListWorkbooks(path)) {
    if (IsNotesSheet(workbook.stem().string())) continue;
    warnings.push_back(
        text::Escape(workbook.string()) +
        ": is not read, since a folder's tables are its CSV files");
  }
  return warnings;
}

}  // namespace lanesim::tables
