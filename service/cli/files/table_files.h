// Turns sheets into the CSV files of a folder. All functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_FILES_TABLE_FILES_H_
#define LANESIM_SERVICE_CLI_FILES_TABLE_FILES_H_

#include <map>
#include <string>
#include <vector>

#include "service/cli/io/output_folder.h"
#include "sim/base/spreadsheet/sheet.h"

namespace lanesim::cli {

// Maps each file's name to its bytes.
using TableFiles = std::map<std::string, std::string>;

// Each sheet becomes NAME.csv.
TableFiles FormatTables(const std::vector<spreadsheet::Sheet>& sheets);

std::vector<FolderFile> FolderFilesOf(TableFiles tables);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_TABLE_FILES_H_
