// Reads the meta reports of earlier days back.

#ifndef LANESIM_SERVICE_CLI_FILES_EARLIER_REPORTS_H_
#define LANESIM_SERVICE_CLI_FILES_EARLIER_REPORTS_H_

#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/meta.pb.h"

namespace lanesim::cli {

// Reads a report.json, or the one in the folder `path`. Only the parts that
// `--previous` compares are kept.
absl::StatusOr<v1::MetaReport> ReadPreviousReport(const std::string& path);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_EARLIER_REPORTS_H_
