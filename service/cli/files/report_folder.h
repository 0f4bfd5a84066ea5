// Which files the folder of a report holds, and how to recognize them where the
// folder has no manifest: when it was copied without its hidden files, or
// written by lanesim 0.1.

#ifndef LANESIM_SERVICE_CLI_FILES_REPORT_FOLDER_H_
#define LANESIM_SERVICE_CLI_FILES_REPORT_FOLDER_H_

#include <string>

#include "service/cli/io/output_folder.h"

namespace lanesim::cli {

// For the files of MetaFiles.
FolderSpec MetaFolderSpec();

// For the files of ReportFiles.
FolderSpec ReportFolderSpec(const std::string& json_name);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_REPORT_FOLDER_H_
