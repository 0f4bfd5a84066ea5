#include "sim/base/spreadsheet/read.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sim/base/file/file.h"
#include "sim/base/spreadsheet/csv.h"
#include "sim/base/spreadsheet/fault.h"
#include "sim/base/spreadsheet/limits.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/base/spreadsheet/sheet_builder.h"
#include "sim/base/spreadsheet/workbook.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"

namespace lanesim::spreadsheet {
namespace {

namespace fs = std::filesystem;

bool EndsIn(const fs::path& path,
            std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(
             extensions, absl::AsciiStrToLower(path.extension().string())) > 0;
}

bool IsWorkbook(const fs::path& path) {
  return EndsIn(path, {".xlsx", ".xlsm"});
}

// .cell and .nxl are Hancom Office's, and .et is WPS Office's.
bool IsOtherWorkbook(const fs::path& path) {
  return EndsIn(
      path, {".xls", ".xlsb", ".ods", ".numbers", ".cell", ".fods", ".ots",
             ".xlt", ".xltx", ".xltm", ".gsheet", ".nxl", ".et", ".gnumeric"});
}

bool IsFolder(const fs::path& path) {
  std::error_code unknown;
  return fs::is_directory(path, unknown);
}

// LibreOffice's lock files are hidden ones.
bool IsHiddenOrLock(const std::string& name) {
  return name.starts_with('.') || name.starts_with("~$");
}

absl::Status NoTables(const fs::path& folder, const fs::path& workbook) {
  std::string cause = "holds no .csv, .tsv or .txt file";
  if (!workbook.empty())
    cause += "; to read the workbook, give " + text::Escape(workbook.string());
  return text::FileError(folder.string(), cause);
}

absl::StatusOr<std::vector<fs::path>> ListTables(const fs::path& folder) {
  std::vector<fs::path> tables;
  fs::path workbook;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error);
       entry != fs::directory_iterator(); entry.increment(error)) {
    const fs::path& path = entry->path();
    if (IsHiddenOrLock(path.filename()) || IsFolder(path)) continue;
    if (IsWorkbook(path)) workbook = std::max(workbook, path);
    if (EndsIn(path, {".csv", ".tsv", ".txt"})) tables.push_back(path);
    if (tables.size() > kMaxSheets) {
      return text::FileError(
          folder.string(),
          absl::StrCat("holds more than the limit of ", kMaxSheets, " tables"));
    }
  }
  if (error)
    return text::FileError(folder.string(),
                           "cannot be read: " + error.message());
  if (tables.empty()) return NoTables(folder, workbook);
  std::ranges::sort(tables);
  return tables;
}

// Reads the tables of one folder, which share the limits.
class FolderReader {
 public:
  absl::StatusOr<Sheet> Read(const fs::path& path) {
    const std::string name = path.stem();
    // "Save as" leaves the old file behind, and either may be the one meant.
    const auto [first, added] =
        files_.emplace(absl::AsciiStrToLower(name), path.filename());
    if (!added) {
      return text::FileError(path.string(), "is the same table as " +
                                                text::Escape(first->second) +
                                                "; keep only one of them");
    }
    // Opening a pipe would wait for ever.
    std::error_code unknown;
    if (fs::is_other(path, unknown))
      return text::FileError(path.string(), "is not a regular file");
    ASSIGN_OR_RETURN(const std::string bytes,
                     file::ReadFileBytes(path, kMaxFileBytes));
    bytes_left_ -= std::ssize(bytes);
    if (bytes_left_ < 0) {
      return text::FileError(
          path.string(), absl::StrCat("is past the limit of ", kMaxFileBytes,
                                      " bytes in all tables"));
    }
    return ParseCsv(bytes, name, path, budget_);
  }

  bool exceeded() const { return bytes_left_ < 0 || budget_.exceeded(); }

 private:
  // This maps each table's name, in lower case, to the name of its file.
  absl::flat_hash_map<std::string, std::string> files_;
  int64_t bytes_left_ = kMaxFileBytes;
  InputBudget budget_;
};

absl::StatusOr<std::vector<Sheet>> ReadFolder(const fs::path& folder,
                                              const FileClassifier& classify) {
  ASSIGN_OR_RETURN(const std::vector<fs::path> tables, ListTables(folder));
  file::RecordInputFolder(folder);
  FolderReader reader;
  std::vector<Sheet> sheets;
  std::vector<absl::Status> faults;
  for (const fs::path& path : tables) {
    const FileRequirement requirement =
        classify ? classify(path.filename()) : FileRequirement::kRequired;
    if (requirement == FileRequirement::kSkip) continue;
    absl::StatusOr<Sheet> sheet = reader.Read(path);
    if (sheet.ok()) {
      sheets.push_back(*std::move(sheet));
    } else if (requirement == FileRequirement::kRequired || reader.exceeded()) {
      faults.push_back(sheet.status());
    }
    if (reader.exceeded()) break;
  }
  if (!faults.empty()) return JoinFaults(faults);
  return sheets;
}

}  // namespace

bool IsSpreadsheetPath(const std::string& path) {
  return IsFolder(path) || EndsIn(path, {".csv", ".tsv"}) || IsWorkbook(path) ||
         IsOtherWorkbook(path);
}

absl::StatusOr<std::vector<Sheet>> ReadSheets(const std::string& path,
                                              const FileClassifier& classify) {
  if (IsFolder(path)) return ReadFolder(path, classify);
  ASSIGN_OR_RETURN(const std::string bytes,
                   file::ReadFileBytes(path, kMaxFileBytes));
  if (IsOtherWorkbook(path))
    return text::FileError(path,
                           "is in a format that is not read; save it as .xlsx");
  if (IsWorkbook(path)) return ParseWorkbook(bytes, path);

  ASSIGN_OR_RETURN(Sheet sheet, ParseCsv(bytes, fs::path(path).stem(), path));
  std::vector<Sheet> sheets;
  sheets.push_back(std::move(sheet));
  return sheets;
}

std::vector<std::string> ListWorkbooks(const std::string& folder) {
  std::vector<std::string> workbooks;
  std::error_code then_none;
  for (fs::directory_iterator entry(folder, then_none);
       entry != fs::directory_iterator(); entry.increment(then_none)) {
    const fs::path& path = entry->path();
    if (!IsHiddenOrLock(path.filename()) &&
        (IsWorkbook(path) || IsOtherWorkbook(path))) {
      workbooks.push_back(path);
    }
  }
  std::ranges::sort(workbooks);
  return workbooks;
}

}  // namespace lanesim::spreadsheet
