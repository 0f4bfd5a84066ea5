#include "service/cli/files/demo_pages.h"

#include <cstdint>
#include <filesystem>
#include <random>
#include <string>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "service/cli/files/meta_files.h"
#include "service/cli/files/report_folder.h"
#include "service/pages/replay_page.h"
#include "sim/meta/report.h"
#include "sim/meta/survey.h"
#include "sim/replay/studio.h"
#include "sim/text/quote.h"

namespace lanesim::cli {
namespace {

constexpr char kDemoBattleName[] = "battle.html";

absl::StatusOr<v1::MetaReport> DemoReport(
    const v1::BatchSimulateRequest& request, const meta::Venue& venue) {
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
  return meta::Conclude(*schedule, *counts, venue, /*previous=*/nullptr);
}

}  // namespace

absl::StatusOr<OutputPlan::Folder> DemoFolder(const std::string& out) {
  OutputPlan::Folder folder = {out, MetaFolderRule()};
  folder.rule.has_name = [of_report =
                              folder.rule.has_name](const std::string& name) {
    return name == kDemoBattleName || of_report(name);
  };
  if (!out.empty()) return folder;
  std::error_code error;
  std::random_device random;
  folder.path =
      std::filesystem::temp_directory_path(error) /
      absl::StrCat("lanesim-demo-", absl::Hex(random()), absl::Hex(random()));
  folder.rule.mode = 0700;
  if (!error) return folder;
  return absl::InvalidArgumentError(
      absl::StrCat("cannot make a temporary folder: ", error.message(),
                   "; name one with --out"));
}

absl::StatusOr<std::string> WriteDemoPages(
    const v1::BatchSimulateRequest& request, const meta::Venue& venue,
    const Outputs& outputs, const std::string& folder) {
  const std::filesystem::path out = std::filesystem::absolute(folder);
  const auto replay =
      replay::Studio(venue.catalog)
          .Record(request.decks(0), request.decks(1), {}, /*seed=*/0);
  if (!replay.ok()) return replay.status();
  const absl::StatusOr<v1::MetaReport> report = DemoReport(request, venue);
  if (!report.ok()) return report.status();
  std::vector<FolderFile> files =
      MetaFiles(*report, venue.catalog, /*korean=*/false);
  files.insert(files.begin(), {kDemoBattleName, pages::ReplayPage(*replay)});
  absl::Status status = outputs.WriteFolder(files);
  if (!status.ok()) return status;
  constexpr int kLongestPath = 4096;
  return absl::StrCat(
      "\nOpen these in a browser:\n  The meta report  ",
      text::Escape((out / kIndexName).string(), kLongestPath),
      "\n  One battle       ",
      text::Escape((out / kDemoBattleName).string(), kLongestPath), "\n");
}

}  // namespace lanesim::cli
