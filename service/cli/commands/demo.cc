// `lanesim demo` starts a real server, and has it play the bundled decks.

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "lanesim/v1/batch.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/input.h"
#include "service/cli/files/meta_files.h"
#include "service/cli/files/report_folder.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/file_system.h"
#include "service/cli/io/outputs.h"
#include "service/cli/io/stopwatch.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/progress.h"
#include "service/cli/print/round_robin_results.h"
#include "service/cli/print/text_table.h"
#include "service/client/remote_batch.h"
#include "service/client/target.h"
#include "service/load/scrape_metrics.h"
#include "service/pages/page.h"
#include "service/server/server.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/report/report.h"
#include "sim/replay/replay_recorder.h"

namespace lanesim::cli {
namespace {

constexpr int64_t kMaxDemoRounds = 10'000;
constexpr char kDemoBattleName[] = "battle.html";

// The demo shows the lines of /metrics that start with these names.
constexpr std::array<std::string_view, 3> kShownMetrics = {
    "lanesim_battles_total",
    "lanesim_batch_battles_count",
    "lanesim_queue_wait_seconds_sum",
};

struct DemoOptions {
  int64_t rounds = 16;
  std::string out;
  LanguageOptions language;
  bool force = false;
  ThreadOptions threads;
  CatalogOptions catalog;
};

// Has the server play every ordered pair of the decks in `request`.
absl::Status PlayAllPairs(const std::string& address,
                          v1::BatchSimulateRequest request, int64_t rounds,
                          RoundRobinResults& results) {
  ASSIGN_OR_RETURN(const client::Target target, client::ParseTarget(address));
  request.set_detail(v1::DETAIL_TOTALS);
  request.mutable_all_pairs()->set_rounds(rounds);
  ProgressBar progress(rounds * request.decks_size() * request.decks_size());
  return client::RunRemote(target, request, results,
                           {.on_progress = progress.Callback()});
}

absl::Status PrintMetrics(const std::string& address) {
  ASSIGN_OR_RETURN(const std::string page, load::ScrapeMetrics(address));
  const std::vector<std::string> lines = absl::StrSplit(page, '\n');
  std::string shown = absl::StrCat("\nFrom http://", address, "/metrics:\n");
  for (const std::string_view metric : kShownMetrics) {
    for (const std::string& line : lines) {
      if (line.starts_with(metric)) absl::StrAppend(&shown, "  ", line, "\n");
    }
  }
  return Print(shown);
}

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

// Returns the folder `out` or, if that is empty, a new temporary folder.
absl::StatusOr<OutputPlan::Folder> DemoFolder(const std::string& out) {
  OutputPlan::Folder folder = {out, MetaFolderSpec()};
  folder.spec.has_name = [of_report =
                              folder.spec.has_name](const std::string& name) {
    return name == kDemoBattleName || of_report(name);
  };
  if (!out.empty()) return folder;
  std::error_code error;
  folder.path = WithRandomEnding(std::filesystem::temp_directory_path(error) /
                                 "lanesim-demo-");
  folder.spec.mode = 0700;
  if (!error) return folder;
  return absl::InvalidArgumentError(
      absl::StrCat("cannot make a temporary folder: ", error.message(),
                   "; name one with --out"));
}

// Writes the meta report of the request's decks, and a page of the battle
// between the first two. `outputs` must have planned `folder`. Then prints
// where the pages are.
absl::Status WriteDemoPages(const v1::BatchSimulateRequest& request,
                            const meta::BatchRunner& runner,
                            const Outputs& outputs, const std::string& folder,
                            bool korean) {
  const std::filesystem::path out = std::filesystem::absolute(folder);
  ASSIGN_OR_RETURN(
      const auto replay,
      replay::ReplayRecorder(runner.catalog)
          .Record(request.decks(0), request.decks(1), {}, /*seed=*/0));
  ASSIGN_OR_RETURN(const v1::MetaReport report, DemoReport(request, runner));
  std::vector<FolderFile> files = MetaFiles(report, runner.catalog, korean);
  files.insert(files.begin(), {kDemoBattleName,
                               pages::ReplayPage(replay, {.korean = korean})});
  RETURN_IF_ERROR(outputs.WriteFolder(files));
  constexpr int kLongestPath = 4096;
  return Print(absl::StrCat(
      "\nOpen these in a browser:\n  The meta report  ",
      text::Escape((out / kIndexName).string(), kLongestPath),
      "\n  One battle       ",
      text::Escape((out / kDemoBattleName).string(), kLongestPath), "\n"));
}

absl::Status RunDemo(const DemoOptions& options) {
  Outputs outputs(options.force);
  ASSIGN_OR_RETURN(const auto catalog, options.catalog.Load());
  ASSIGN_OR_RETURN(const v1::BatchSimulateRequest decks, BundledDecks(catalog));
  ASSIGN_OR_RETURN(const OutputPlan::Folder folder, DemoFolder(options.out));
  RETURN_IF_ERROR(outputs.Plan({.folder = folder}));
  const int threads = options.threads.count();
  ASSIGN_OR_RETURN(const auto running,
                   server::Server::Start({.listen = "127.0.0.1:0",
                                          .metrics_listen = "127.0.0.1:0",
                                          .threads = threads},
                                         catalog));
  RETURN_IF_ERROR(Print(
      absl::StrFormat("Started a server on %s with %s and catalog %s.\n"
                      "Playing every pair of %s, for %s, over gRPC.\n",
                      running->address(), text::FormatCount(threads, "thread"),
                      catalog->version(),
                      text::FormatCount(decks.decks_size(), "mid-game deck"),
                      text::FormatCount(options.rounds, "round"))));

  RoundRobinResults results(decks.decks_size());
  const Stopwatch stopwatch;
  RETURN_IF_ERROR(
      PlayAllPairs(running->address(), decks, options.rounds, results));
  const double seconds = stopwatch.seconds();
  RETURN_IF_ERROR(Print(
      absl::StrFormat("\n%s\n%s.\n", results.Format(decks),
                      ThroughputText(results.total().battles(), seconds))));
  RETURN_IF_ERROR(PrintMetrics(running->metrics_address()));

  ASSIGN_OR_RETURN(const auto runner,
                   BatchRunnerOptions{options.threads}.Open(catalog, {}));
  return WriteDemoPages(decks, runner, outputs, folder.path,
                        options.language.korean());
}

}  // namespace

Command DemoCommand() {
  const auto options = std::make_shared<DemoOptions>();
  return {
      .name = "demo",
      .summary = "Watch a real server play a million battles",
      .details =
          "Starts a server on free loopback ports, sends it every pair of the "
          "bundled mid-game decks, and writes a report and a replay page. A "
          "deck's score is its wins plus half its draws, over its battles as "
          "side A.",
      .examples = {"lanesim demo",
                   "lanesim demo --set units.der_freischutz.attack=140"},
      .flags = {NumberFlag("--rounds",
                           "The number of battles that each pair plays", 1,
                           kMaxDemoRounds, options->rounds),
                TextFlag(
                    "--out", "DIR",
                    "The folder for the pages (default: a new temporary one)",
                    options->out),
                LanguageFlag(options->language), ForceFlag(options->force),
                ThreadsFlag(options->threads), CatalogFlags(options->catalog)},
      .run = [options] { return RunDemo(*options); },
  };
}

}  // namespace lanesim::cli
