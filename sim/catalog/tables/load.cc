#include "sim/catalog/tables/load.h"

#include <filesystem>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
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

// Reads the files of one chain of overlays, and keeps the faults of their
// cells. It must outlive the drafts that it returns.
class Importer {
 public:
  absl::StatusOr<catalog::Draft> Read(const std::string& path) {
    std::vector<BaseReference> base_references;
    ASSIGN_OR_RETURN(catalog::Draft draft,
                     spreadsheet::IsSpreadsheetPath(path)
                         ? ReadTables(path, base_references)
                         : catalog::ReadTextDraft(path));
    files_.push_back({draft.catalog, std::move(base_references)});
    // This is the last file of the chain, and catalog::Load has yet to check.
    if (!catalog::BasePath(path, draft.catalog.base())) CheckBaseReferences();
    return draft;
  }

  // Returns the faults of the cells, followed by catalog::Load's `loaded`.
  absl::Status WithCellFaults(const absl::Status& loaded) const {
    if (faults_.empty()) return loaded;
    return absl::InvalidArgumentError(
        absl::StrCat(faults_.ToStatus().message(),
                     loaded.message().empty() ? "" : "\n", loaded.message()));
  }

 private:
  struct LoadedFile {
    v1::Catalog catalog;
    std::vector<BaseReference> base_references;
  };

  absl::StatusOr<catalog::Draft> ReadTables(
      const std::string& path, std::vector<BaseReference>& base_references) {
    ASSIGN_OR_RETURN(auto sheets,
                     spreadsheet::ReadSheets(path, RequirementOfFile));
    // If all files were notes, an empty sheet gives the fault a place.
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
    // The error needs no message, because `faults_` has the cause.
    if (!import.worth_checking) return absl::AbortedError("");
    base_references = std::move(import.base_references);
    // Tables without a base are complete, or the import would have said so.
    import.draft.may_be_overlay = false;
    import.draft.edit_fault =
        [this, place_of = import.draft.place_of,
         is_secondary = std::move(import.is_secondary_fault)](
            const catalog::Path& at, const std::string& line) {
          const bool is_reported =
              is_secondary(at) || undefined_.contains(place_of(at));
          return is_reported ? "" : WithEnumWords(line);
        };
    return std::move(import.draft);
  }

  // Reports each id that an overlay refers to and that none of its bases has.
  void CheckBaseReferences() {
    BaseIndex base_index;
    if (!files_.back().catalog.base().empty())
      base_index.Add(catalog::BuiltIn()->proto());
    for (; !files_.empty(); files_.pop_back()) {
      for (const BaseReference& reference : files_.back().base_references) {
        if (base_index.ExpectDefined(reference, faults_)) continue;
        undefined_.insert(reference.location.ToString());
      }
      if (files_.size() > 1) base_index.Add(files_.back().catalog);
    }
  }

  TableFaults faults_;
  // The files read so far, from the top overlay down.
  std::vector<LoadedFile> files_;
  // The places of the cells that CheckBaseReferences has reported. The
  // catalog's own check would report them again, as incomplete entries.
  std::set<std::string> undefined_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<const catalog::Catalog>> LoadCatalog(
    const std::string& path, absl::Span<const std::string> settings) {
  Importer importer;
  auto loaded = catalog::Load(path, settings, [&](const std::string& file) {
    return importer.Read(file);
  });
  RETURN_IF_ERROR(importer.WithCellFaults(loaded.status()));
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
