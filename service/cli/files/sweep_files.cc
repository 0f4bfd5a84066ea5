#include "service/cli/files/sweep_files.h"

#include <filesystem>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "service/cli/files/meta_files.h"
#include "service/cli/files/report_folder.h"
#include "service/cli/io/file_system.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/tune_text.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/spreadsheet/csv.h"

namespace lanesim::cli {
namespace {

constexpr char kSweepJsonName[] = "sweep.json";
constexpr char kSweepTableName[] = "sweep.csv";

// Returns whether the folder's table is the one that its JSON gives.
bool HasUntouchedSweepTable(const std::filesystem::path& folder) {
  v1::SweepReport report;
  return json::ReadJson(OldOutputBytes(folder / kSweepJsonName), kSweepJsonName,
                        report)
             .ok() &&
         OldOutputBytes(folder / kSweepTableName) ==
             spreadsheet::FormatCsv(SweepSheet(report));
}

}  // namespace

FolderSpec SweepFolderSpec() {
  FolderSpec spec = ReportFolderSpec(kSweepJsonName);
  spec.has_name = [of_any_report = spec.has_name](const std::string& name) {
    return of_any_report(name) || name == kSweepTableName;
  };
  spec.recognize = [of_any_report = spec.recognize](
                       const std::filesystem::path& folder,
                       const std::vector<std::string>& names) {
    std::set<std::string> untouched = of_any_report(folder, names);
    if (HasUntouchedSweepTable(folder)) untouched.insert(kSweepTableName);
    return untouched;
  };
  spec.has_tables = true;
  return spec;
}

std::vector<FolderFile> SweepFiles(const v1::SweepReport& report, bool korean) {
  std::vector<FolderFile> files = ReportFiles(report, kSweepJsonName, korean);
  files.insert(
      files.begin(),
      FolderFile{kSweepTableName,
                 ContentOf(spreadsheet::FormatCsv(SweepSheet(report)))});
  return files;
}

}  // namespace lanesim::cli
