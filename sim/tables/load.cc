#include "sim/tables/load.h"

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
#include "sim/catalog/builtin.h"
#include "sim/catalog/draft.h"
#include "sim/catalog/load.h"
#include "sim/sheets/read.h"
#include "sim/tables/import.h"
#include "sim/tables/loans.h"
#include "sim/tables/report.h"
#include "sim/tables/sheet_kind.h"
#include "sim/tables/words.h"
#include "sim/text/quote.h"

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
    std::vector<Loan> loans;
    absl::StatusOr<catalog::Draft> draft = sheets::HoldsSheets(path)
                                               ? ReadTables(path, loans)
                                               : catalog::ReadTextDraft(path);
    if (draft.ok()) layers_.push_back({draft->catalog, std::move(loans)});
    return draft;
  }

  // The cells' faults, and then those of `loaded` that add to them.
  absl::Status Faults(const absl::Status& loaded) && {
    CheckLoans();
    if (!absl::IsInvalidArgument(loaded) && report_.empty()) return loaded;
    std::vector<std::string> lines;
    if (!report_.empty()) lines.emplace_back(report_.ToStatus().message());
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
  struct Layer {
    v1::Catalog catalog;
    std::vector<Loan> loans;
  };

  absl::StatusOr<catalog::Draft> ReadTables(const std::string& path,
                                            std::vector<Loan>& loans) {
    auto sheets = sheets::ReadSheets(path, NeedOfFile);
    if (!sheets.ok()) return sheets.status();
    // All its files were notes. This stands in, so that the fault has a place.
    if (sheets->empty()) sheets->push_back({.place = path});
    // "Save as" leaves the old file behind, and either may be the one meant.
    for (const std::filesystem::path workbook : sheets::WorkbooksIn(path)) {
      const std::string name = workbook.stem();
      const Table* table = TableNamed(name);
      if (table == nullptr || IsNotesSheet(name)) continue;
      report_.Add({workbook},
                  "is named as the table " + table->name +
                      ", but a folder's tables are read only from CSV files; "
                      "save it as CSV, "
                      "and move it out of the folder or start its name with #");
    }
    Import import = ImportSheets(*std::move(sheets), report_);
    // The report has the cause.
    if (!import.worth_checking) return absl::AbortedError("");
    // They have every table, so they are not an overlay that forgot its base.
    if (import.draft.catalog.base().empty()) {
      muted_.insert(text::Escape(path) + ": has no `base`");
    }
    loans = std::move(import.loans);
    import.draft.place_of = [place_of = import.draft.place_of,
                             explains =
                                 import.explains](const catalog::Path& at) {
      return (explains(at) ? kExplained : kInTable) + place_of(at);
    };
    return std::move(import.draft);
  }

  void CheckLoans() {
    if (layers_.empty()) return;
    const std::string& bottom = layers_.back().catalog.base();
    // The next base could not be read.
    if (catalog::BasePath("", bottom)) return;
    Lender lender;
    if (!bottom.empty()) lender.Add(catalog::BuiltIn()->proto());
    for (; !layers_.empty(); layers_.pop_back()) {
      for (const Loan& loan : layers_.back().loans) {
        if (lender.Covers(loan, report_)) continue;
        muted_.insert(kInTable + loan.spot.ToString());
      }
      if (layers_.size() > 1) lender.Add(layers_.back().catalog);
    }
  }

  bool IsNoise(absl::string_view line) const {
    return line.front() == kExplained ||
           std::ranges::any_of(muted_, [&](const std::string& opening) {
             return absl::StartsWith(line, opening);
           });
  }

  Report report_;
  // From the top overlay down.
  std::vector<Layer> layers_;
  // The openings of lines to leave out.
  std::set<std::string> muted_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<const catalog::Catalog>> Load(
    const std::string& path, absl::Span<const std::string> settings) {
  Importer importer;
  auto loaded = catalog::Load(path, settings, [&](const std::string& file) {
    return importer.Read(file);
  });
  absl::Status faults = std::move(importer).Faults(loaded.status());
  if (!faults.ok()) return faults;
  return loaded;
}

std::vector<std::string> UnreadWorkbooks(const std::string& path) {
  std::vector<std::string> warnings;
  for (const std::filesystem::path workbook : sheets::WorkbooksIn(path)) {
    if (IsNotesSheet(workbook.stem().string())) continue;
    warnings.push_back(
        text::Escape(workbook.string()) +
        ": is not read, since a folder's tables are its CSV files");
  }
  return warnings;
}

}  // namespace lanesim::tables
