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
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/report/report.h"
#include "sim/replay/replay_recorder.h"

namespace lanesim::cli {
namespace {

constexpr char kDemoBattleName[] = "battle.html";

absl::StatusOr<v1::MetaReport> DemoReport(
    const v1::BatchSimulateRequest& request, const meta::BatchRunner& runner) {
  constexpr int64_t kBudget = 1'000'000;
  v1::MetaJob job;
  *job.mutable_ladder()->mutable_decks() = request.decks();
  job.mutable_ladder()->mutable_summary()->set_decks(request.decks_size());
  job.set_budget(kBudget);
  job.set_band_days(1);
  ASSIGN_OR_RETURN(const auto population,
                   meta::Population::Create(runner.catalog, job));
  ASSIGN_OR_RETURN(const auto schedule, meta::ReportSchedule(population));
  ASSIGN_OR_RETURN(const auto counts, meta::PlaySchedule(schedule, runner, {}));
  return meta::BuildReport(schedule, counts, runner, /*previous=*/nullptr);
}

}  // namespace

absl::StatusOr<OutputPlan::Folder> DemoFolder(const std::string& out) {
  OutputPlan::Folder folder = {out, MetaFolderSpec()};
  folder.spec.has_name = [of_report =
                              folder.spec.has_name](const std::string& name) {
    return name == kDemoBattleName || of_report(name);
  };
  if (!out.empty()) return folder;
  std::error_code error;
  std::random_device random;
  folder.path =
      std::filesystem::temp_directory_path(error) /
      absl::StrCat("lanesim-demo-", absl::Hex(random()), absl::Hex(random()));
  folder.spec.mode = 0700;
  if (!error) return folder;
  return absl::InvalidArgumentError(
      absl::StrCat("cannot make a temporary folder: ", error.message(),
                   "; name one with --out"));
}

absl::StatusOr<std::string> WriteDemoPages(
    const v1::BatchSimulateRequest& request, const meta::BatchRunner& runner,
    const Outputs& outputs, const std::string& folder) {
  const std::filesystem::path out = std::filesystem::absolute(folder);
  ASSIGN_OR_RETURN(
      const auto replay,
      replay::ReplayRecorder(runner.catalog)
          .Record(request.decks(0), request.decks(1), {}, /*seed=*/0));
  ASSIGN_OR_RETURN(const v1::MetaReport report, DemoReport(request, runner));
  std::vector<FolderFile> files =
      MetaFiles(report, runner.catalog, /*korean=*/false);
  files.insert(files.begin(), {kDemoBattleName, pages::ReplayPage(replay)});
  RETURN_IF_ERROR(outputs.WriteFolder(files));
  constexpr int kLongestPath = 4096;
  return absl::StrCat(
      "\nOpen these in a browser:\n  The meta report  ",
      text::Escape((out / kIndexName).string(), kLongestPath),
      "\n  One battle       ",
      text::Escape((out / kDemoBattleName).string(), kLongestPath), "\n");
}

}  // namespace lanesim::cli
