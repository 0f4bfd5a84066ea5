// Reads the sheets of a folder, a CSV file or a workbook. Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_READ_H_
#define LANESIM_SIM_BASE_SPREADSHEET_READ_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/base/spreadsheet/sheet.h"

namespace lanesim::spreadsheet {

// Returns whether `path` is a folder, or is named as a spreadsheet: .csv, .tsv
// or .xlsx in any case. It is also true for the likes of .xls and .ods, so that
// ReadSheets can say how to save them.
bool IsSpreadsheetPath(const std::string& path);

// Says how ReadSheets treats one of a folder's files.
enum class FileRequirement : uint8_t {
  kSkip,
  // The file is left out if it cannot be read as a table.
  kIfReadable,
  kRequired,
};
// A classifier is given each file's name. Without one, all files are required.
using FileClassifier =
    std::function<FileRequirement(const std::filesystem::path&)>;

// Reads the sheets at `path`. A folder gives its .csv, .tsv and .txt files in
// the order of their names, without hidden files and the lock files of Office
// and LibreOffice. A workbook gives its worksheets, and any other file is one
// table.
//
// A missing `path` gives NotFound. Other bad input, or input past limits.h,
// gives InvalidArgument with a line for each file or worksheet at fault.
absl::StatusOr<std::vector<Sheet>> ReadSheets(
    const std::string& path, const FileClassifier& classify = nullptr);

// Returns the workbooks of any format in `folder`, in the order of their names.
// ReadSheets skips those files. The list is empty if `folder` is not a folder.
std::vector<std::string> ListWorkbooks(const std::string& folder);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_READ_H_
