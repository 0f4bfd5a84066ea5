// Says which files a report's folder holds, and how to recognize them if the
// folder has no manifest. That happens if it was copied without its hidden
// files, or written by lanesim 0.1.

#ifndef LANESIM_SERVICE_CLI_FILES_REPORT_FOLDER_H_
#define LANESIM_SERVICE_CLI_FILES_REPORT_FOLDER_H_

#include <string>

#include "service/cli/io/output_folder.h"

namespace lanesim::cli {

// Describes the folder that MetaFiles fills.
FolderSpec MetaFolderSpec();

// Describes the folder that ExploitsFiles fills.
FolderSpec ExploitsFolderSpec();

// Describes the folder that ReportFiles fills.
FolderSpec ReportFolderSpec(const std::string& json_name);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_REPORT_FOLDER_H_
