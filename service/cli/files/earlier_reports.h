// Reads the meta reports of earlier days back.

#ifndef LANESIM_SERVICE_CLI_FILES_EARLIER_REPORTS_H_
#define LANESIM_SERVICE_CLI_FILES_EARLIER_REPORTS_H_

#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/meta/history/kept_reports.h"

namespace lanesim::cli {

// Reads a report.json, or the one in the folder `path`. Only the parts that a
// later report compares are kept.
absl::StatusOr<v1::MetaReport> ReadPreviousReport(const std::string& path);

// Reads the reports in the folders within `folder`, for a new report of that
// `date`. It leaves out later reports, and the one in `out`, which is about to
// be replaced. A damaged report is logged and passed over, and so is a `folder`
// that does not exist yet.
absl::StatusOr<meta::KeptReports> ReadKeptReports(const std::string& folder,
                                                  const std::string& date,
                                                  const std::string& out);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_EARLIER_REPORTS_H_
