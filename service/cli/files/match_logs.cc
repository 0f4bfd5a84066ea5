#include "service/cli/files/match_logs.h"

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "service/cli/files/input.h"
#include "service/cli/io/streams.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/decks/ignored_columns.h"
#include "sim/decks/match_file.h"

namespace lanesim::cli {

absl::Status ReadMatchLogs(const std::vector<std::string>& paths,
                           meta::MatchLog& log) {
  for (const std::string& path : paths) {
    ASSIGN_OR_RETURN(const InputFile input,
                     ReadDeckBytes(path, decks::MatchFileLimits().max_bytes));
    RETURN_IF_ERROR(log.Read(input.text, input.NameInReports()));
  }
  const v1::MatchLogSummary& summary = log.summary();
  LogSkipped(summary.skipped_lines(), summary.skipped(), "broken line");
  if (!summary.ignored_columns().empty())
    Log("--matches: " + decks::ColumnsNote(summary.ignored_columns()));
  if (summary.other_catalog() > 0) {
    Log(absl::StrCat("--matches: cannot check ",
                     text::FormatCount(summary.other_catalog(), "outcome"),
                     " whose catalog_version is not ",
                     log.catalog().version()));
  }
  return absl::OkStatus();
}

}  // namespace lanesim::cli
