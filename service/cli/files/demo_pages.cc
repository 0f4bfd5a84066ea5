#include "service/cli/files/demo_pages.h"

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string>
#include <system_error>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "service/cli/files/meta_files.h"
#include "service/cli/io/write_file.h"
#include "service/pages/replay_page.h"
#include "sim/meta/report.h"
#include "sim/meta/survey.h"
#include "sim/replay/studio.h"
#include "sim/text/quote.h"

namespace lanesim::cli {
namespace {

absl::Status WriteDemoReport(const v1::BatchSimulateRequest& request,
                             const meta::Venue& venue,
                             const std::string& folder) {
  constexpr int64_t kBudget = 1'000'000;
  v1::MetaJob job;
  *job.mutable_ladder()->mutable_decks() = request.decks();
  job.mutable_ladder()->mutable_summary()->set_decks(request.decks_size());
  job.set_budget(kBudget);
  job.set_band_days(1);
  const auto population = meta::Population::Create(venue.catalog, job);
  if (!population.ok()) return population.status();
  const auto schedule = meta::ReportSchedule(*population);
  if (!schedule.ok()) return schedule.status();
  const auto counts = meta::Survey(*schedule, venue, {});
  if (!counts.ok()) return counts.status();
  const auto report =
      meta::Conclude(*schedule, *counts, venue, /*previous=*/nullptr);
  if (!report.ok()) return report.status();
  return WriteMetaReport(*report, venue.catalog, folder, /*korean=*/false);
}

}  // namespace

absl::StatusOr<std::string> NewDemoFolder() {
  std::error_code error;
  std::string folder =
      std::filesystem::temp_directory_path(error) / "lanesim-demo-XXXXXX";
  if (!error && mkdtemp(folder.data()) != nullptr) return folder;
  return absl::InvalidArgumentError(absl::StrCat(
      "cannot make a temporary folder: ",
      error ? error.message() : std::strerror(errno), "; name one with --out"));
}

absl::StatusOr<std::string> WriteDemoPages(
    const v1::BatchSimulateRequest& request, const meta::Venue& venue,
    const std::string& folder) {
  const std::filesystem::path out = std::filesystem::absolute(folder);
  const auto replay =
      replay::Studio(venue.catalog)
          .Record(request.decks(0), request.decks(1), {}, /*seed=*/0);
  if (!replay.ok()) return replay.status();
  absl::Status status =
      WriteFile(out / "battle.html", pages::ReplayPage(*replay));
  if (status.ok()) status = WriteDemoReport(request, venue, out);
  if (!status.ok()) return status;
  constexpr int kLongestPath = 4096;
  return absl::StrCat(
      "\nOpen these in a browser:\n  The meta report  ",
      text::Escape((out / "index.html").string(), kLongestPath),
      "\n  One battle       ",
      text::Escape((out / "battle.html").string(), kLongestPath), "\n");
}

}  // namespace lanesim::cli
