// Describes and produces the folder of a sweep of two numbers.

#ifndef LANESIM_SERVICE_CLI_FILES_SWEEP_FILES_H_
#define LANESIM_SERVICE_CLI_FILES_SWEEP_FILES_H_

#include <vector>

#include "lanesim/v1/what_if.pb.h"
#include "service/cli/io/output_folder.h"

namespace lanesim::cli {

FolderSpec SweepFolderSpec();

// Returns the table, the page and the JSON. `report` must outlive them.
std::vector<FolderFile> SweepFiles(const v1::SweepReport& report, bool korean);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_SWEEP_FILES_H_
