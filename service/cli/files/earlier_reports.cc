#include "service/cli/files/earlier_reports.h"

#include <filesystem>
#include <string>
#include <system_error>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "service/cli/files/input.h"
#include "service/cli/files/meta_files.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/meta/report/report.h"

namespace lanesim::cli {

absl::StatusOr<v1::MetaReport> ReadPreviousReport(const std::string& path) {
  std::error_code ignored;
  ASSIGN_OR_RETURN(const InputFile input,
                   ReadInput(std::filesystem::is_directory(path, ignored)
                                 ? path + "/" + kMetaJsonName
                                 : path,
                             kMaxDecksText));
  v1::MetaReport report;
  const absl::Status read = json::ReadJson(input.text, input.name, report);
  // The version comes first in the file, so it has been read even if a newer
  // field stopped the reading.
  if (report.format_version() > meta::kReportFormat) {
    return absl::InvalidArgumentError(
        absl::StrCat(text::Escape(input.name), ": format ",
                     report.format_version(), " needs a newer lanesim"));
  }
  RETURN_IF_ERROR(read);
  if (report.format_version() == 0)
    return absl::InvalidArgumentError(text::Escape(input.name) +
                                      ": is not a meta report");
  report.clear_decks();
  report.clear_bands();
  report.clear_findings();
  report.clear_movement();
  return report;
}

}  // namespace lanesim::cli
