#include "service/cli/files/earlier_reports.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "service/cli/files/input.h"
#include "service/cli/files/meta_files.h"
#include "service/cli/io/file_system.h"
#include "service/cli/io/streams.h"
#include "sim/base/file/file.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/json/scalar.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/utf8.h"
#include "sim/meta/history/report_date.h"
#include "sim/meta/report/report.h"

namespace lanesim::cli {
namespace {

// A report's date is inside it, so each one is read, however old it is.
constexpr size_t kMaxReportsRead = 1000;

bool IsNeverCompared(const google::protobuf::FieldDescriptor& field) {
  using Report = v1::MetaReport;
  constexpr auto kFields = std::to_array<int>(
      {Report::kDecksFieldNumber, Report::kBandsFieldNumber,
       Report::kFindingsFieldNumber, Report::kMovementFieldNumber,
       Report::kPairsFieldNumber, Report::kHistoryFieldNumber,
       Report::kMatchesFieldNumber});
  return field.containing_type() == Report::descriptor() &&
         absl::c_linear_search(kFields, field.number());
}

// Refuses a figure that no report holds, and that the statistics cannot take.
absl::Status CheckFigure(const google::protobuf::FieldDescriptor& field,
                         json::JsonScalar& value) {
  constexpr double kLargest = 1e100;
  double number = 0;
  if (field.type() != google::protobuf::FieldDescriptor::TYPE_DOUBLE ||
      !absl::SimpleAtod(std::string(value.text), &number) ||
      std::abs(number) <= kLargest) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(json::DescribeScalar(value) +
                                    " is no figure of a report");
}

// Returns the `names` in `folder` that lead to a report, but not to `out`. A
// link, such as "latest", counts only if no other name leads to its report.
std::vector<std::string> ReportFolders(const std::filesystem::path& folder,
                                       std::vector<std::string> names,
                                       const std::string& out) {
  std::error_code ignored;
  std::ranges::stable_partition(names, [&](const std::string& name) {
    return !std::filesystem::is_symlink(folder / name, ignored);
  });
  std::set<std::optional<file::FileId>> seen = {FileIdOf(out)};
  std::vector<std::string> found;
  for (std::string& name : names) {
    // A hidden folder may be a report that is still being written.
    if (!name.starts_with('.') &&
        std::filesystem::is_regular_file(folder / name / kMetaJsonName,
                                         ignored) &&
        seen.insert(FileIdOf(folder / name)).second) {
      found.push_back(std::move(name));
    }
  }
  std::ranges::sort(found);
  if (found.size() > kMaxReportsRead) {
    Log(absl::StrCat("--history: reading only the ",
                     text::FormatCount(kMaxReportsRead, "report"),
                     " whose names sort last"));
    found.erase(found.begin(), found.end() - kMaxReportsRead);
  }
  return found;
}

// A report of lanesim 0.1 has no date, but its folder's name may start with
// one.
void DateByFolder(const std::string& name, v1::MetaReport& report) {
  const std::string date = name.substr(0, meta::kDateLength);
  if (report.date().empty() && meta::IsReportDate(date)) report.set_date(date);
}

}  // namespace

absl::StatusOr<v1::MetaReport> ReadPreviousReport(const std::string& path) {
  std::error_code ignored;
  ASSIGN_OR_RETURN(const InputFile input,
                   ReadInput(std::filesystem::is_directory(path, ignored)
                                 ? path + "/" + kMetaJsonName
                                 : path,
                             kMaxDecksText));
  v1::MetaReport report;
  const absl::Status read =
      json::ReadJsonWith({.on_scalar = CheckFigure, .skips = IsNeverCompared},
                         input.text, input.name, report);
  // The version comes first in the file, so it has been read even if a newer
  // field stopped the reading.
  if (report.format_version() > meta::kReportFormat) {
    return text::FileError(input.name,
                           absl::StrCat("format ", report.format_version(),
                                        " needs a newer lanesim"));
  }
  RETURN_IF_ERROR(read);
  if (report.format_version() == 0 || !report.has_stamp())
    return text::FileError(input.name, "is not a meta report");
  if (!report.date().empty() && !meta::IsReportDate(report.date())) {
    return text::FileError(
        input.name,
        "its date, " + text::Quote(report.date()) + ", is not YYYY-MM-DD");
  }
  return report;
}

absl::StatusOr<meta::KeptReports> ReadKeptReports(const std::string& folder,
                                                  const std::string& date,
                                                  const std::string& out) {
  std::error_code error;
  std::vector<std::string> names = NamesIn(folder, error);
  if (error && error != std::errc::no_such_file_or_directory)
    return text::FileError(folder, "cannot be read: " + error.message());
  meta::KeptReports kept;
  for (const std::string& name : ReportFolders(folder, std::move(names), out)) {
    absl::StatusOr<v1::MetaReport> report =
        ReadPreviousReport(std::filesystem::path(folder) / name);
    if (!report.ok()) {
      Log(absl::StrCat("--history: passed over ", report.status().message()));
      continue;
    }
    DateByFolder(name, *report);
    if (report->date() <= date)
      kept.Add(text::IsUtf8(name) ? name : text::Escape(name),
               *std::move(report));
  }
  if (kept.newest() == nullptr) {
    Log(absl::StrCat("--history: no folder in ", text::Escape(folder),
                     " holds a report from ", date, " or earlier"));
  }
  return kept;
}

}  // namespace lanesim::cli
