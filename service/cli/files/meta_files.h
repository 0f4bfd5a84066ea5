// The files of a meta report, and the two that every report has.

#ifndef LANESIM_SERVICE_CLI_FILES_META_FILES_H_
#define LANESIM_SERVICE_CLI_FILES_META_FILES_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/meta.pb.h"
#include "service/cli/io/output_folder.h"
#include "sim/catalog/catalog.h"

namespace lanesim::cli {

inline constexpr char kIndexName[] = "index.html";
inline constexpr char kMetaJsonName[] = "report.json";
inline constexpr char kSummaryName[] = "summary.md";
// Stands in for a finding's replay.
inline constexpr char kUnrecordedPage[] =
    "<!DOCTYPE html><p>This battle is too long to record.\n";

// The page and the JSON. `report` must outlive them.
std::vector<FolderFile> ReportFiles(const google::protobuf::Message& report,
                                    const std::string& json_name, bool korean);

// Those two, with the findings' replays, the tables and the summary. Each
// replay is recorded as it is written.
std::vector<FolderFile> MetaFiles(
    const v1::MetaReport& report,
    const std::shared_ptr<const catalog::Catalog>& catalog, bool korean);

// The findings in Markdown.
std::string MetaSummary(const v1::MetaReport& report, bool korean);

// `path` is a report.json, or its folder. Only what `--previous` compares is
// kept.
absl::StatusOr<v1::MetaReport> ReadPreviousReport(const std::string& path);

// "catalog 0534b57a9db2fe1a, inputs 77c1..., seed 0".
std::string StampText(const v1::Stamp& stamp);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_META_FILES_H_
