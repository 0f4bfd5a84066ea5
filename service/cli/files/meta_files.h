// The files of a meta report.

#ifndef LANESIM_SERVICE_CLI_FILES_META_FILES_H_
#define LANESIM_SERVICE_CLI_FILES_META_FILES_H_

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/catalog/catalog.h"

namespace lanesim::cli {

// Writes the page with its replays, the JSON, the tables and the summary into a
// folder that exists. report.json comes last, so it marks a whole report.
absl::Status WriteMetaReport(
    const v1::MetaReport& report,
    const std::shared_ptr<const catalog::Catalog>& catalog,
    const std::string& folder, bool korean);

// `path` is a report.json, or its folder. Only what `--previous` compares is
// kept.
absl::StatusOr<v1::MetaReport> ReadPreviousReport(const std::string& path);

// "catalog 0534b57a9db2fe1a, inputs 77c1..., seed 0".
std::string StampText(const v1::Stamp& stamp);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_META_FILES_H_
