// `lanesim runs` has bots play whole runs. `lanesim runs replay` plays one run
// again from its log.

#include <cmath>
#include <cstdint>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/run_service.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/input.h"
#include "service/cli/files/meta_files.h"
#include "service/cli/files/report_folder.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/remote_flags.h"
#include "service/cli/flags/rules_flags.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/outputs.h"
#include "service/cli/io/stopwatch.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/progress.h"
#include "service/cli/print/report_text.h"
#include "service/cli/print/timeline.h"
#include "service/cli/rows/row_format.h"
#include "service/cli/rows/run_rows.h"
#include "service/client/fleet.h"
#include "service/pages/page.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/batch/executor.h"
#include "sim/meta/refits.h"
#include "sim/meta/report/run_stats.h"
#include "sim/replay/replay_recorder.h"
#include "sim/run/bots/bot_run.h"
#include "sim/run/bots/simulation.h"
#include "sim/run/log.h"

namespace lanesim::cli {
namespace {

constexpr char kRunsJsonName[] = "runs.json";

struct RunsOptions {
  BotRunOptions runs = {.count = 3000};
  uint64_t seed = 0;
  ThreadOptions threads;
  RemoteOptions remote;
  CatalogOptions catalog;
  RulesOptions rules;
  std::string ghosts_out;
  std::string out;
  LanguageOptions language;
  bool force = false;
  bool json = false;
  FormatOptions format;
  // The run and the battle to show are counted from 1. 0 means none.
  int64_t log = 0;
  int64_t battle = 0;
  std::string html;
  // The log that `runs replay` reads.
  std::string log_file;
};

absl::Status ShowBattle(const RunsOptions& options, const v1::RunLog& log,
                        const std::shared_ptr<const catalog::Catalog>& catalog,
                        const Outputs& outputs) {
  std::vector<const v1::RunBattle*> battles;
  for (const v1::RunStep& step : log.steps()) {
    for (const v1::RunEvent& event : step.events()) {
      if (event.has_battle()) battles.push_back(&event.battle());
    }
  }
  if (options.battle > std::ssize(battles))
    return absl::InvalidArgumentError(
        "--battle: the run has " +
        text::FormatCount(std::ssize(battles), "battle"));
  const v1::RunBattle& battle = *battles[options.battle - 1];
  ASSIGN_OR_RETURN(const auto replay, replay::ReplayRecorder(catalog).Record(
                                          battle.deck_a(), battle.deck_b(),
                                          battle.rules(), battle.seed()));
  if (!options.html.empty())
    return outputs.WriteFile(
        options.html,
        pages::ReplayPage(replay, {.korean = options.language.korean()}));
  return options.json ? PrintJson(replay) : Print(TimelineText(replay));
}

absl::Status ShowLog(const RunsOptions& options, const v1::RunLog& log,
                     const std::shared_ptr<const catalog::Catalog>& catalog,
                     const Outputs& outputs) {
  if (options.battle > 0) return ShowBattle(options, log, catalog, outputs);
  return options.json ? PrintJson(log) : Print(RunLogText(log));
}

absl::Status PlanRunFiles(const RunsOptions& options, Outputs& outputs) {
  RETURN_IF_ERROR(
      outputs.Plan({.files = {{options.ghosts_out}, {options.html}},
                    .folder = {options.out, ReportFolderSpec(kRunsJsonName)}}));
  if (!options.format.rows().has_value() || !outputs.TakesStandardOutput())
    return absl::OkStatus();
  return absl::InvalidArgumentError(
      "--ghosts-out needs a file, since the rows of --format take standard "
      "output");
}

absl::Status WriteRunFiles(const RunsOptions& options,
                           const v1::RunsReport& report,
                           const std::vector<const v1::Deck*>& ghosts,
                           const Outputs& outputs) {
  if (!options.out.empty()) {
    RETURN_IF_ERROR(outputs.WriteFolder(
        ReportFiles(report, kRunsJsonName, options.language.korean())));
  }
  if (options.ghosts_out.empty()) return absl::OkStatus();
  return outputs.WriteFile(options.ghosts_out, [&](const auto& write) {
    for (const v1::Deck* ghost : ghosts)
      write(JsonWithoutDefaults(*ghost) + "\n");
  });
}

absl::Status CheckHtmlFlag(const RunsOptions& options) {
  if (options.html.empty() || options.battle > 0) return absl::OkStatus();
  return absl::InvalidArgumentError("--html needs --battle");
}

absl::Status PrintRuns(const RunsOptions& options, const v1::RunsReport& report,
                       double seconds) {
  if (options.json) return PrintJson(report);
  return Print(absl::StrCat(
      RunsText(report), "\nPlayed ",
      text::FormatCount(report.run_days(), "run-day"), " in ",
      text::FormatDuration(std::lround(1000 * seconds), 3), ": ",
      text::FormatInteger(
          std::lround(static_cast<double>(report.run_days()) / seconds)),
      " a second\n",
      options.out.empty()
          ? ""
          : "Wrote " + text::Escape(options.out) + "/index.html\n"));
}

absl::Status PlayRunsOnServer(const RunsOptions& options, client::Fleet& fleet,
                              const catalog::Catalog& catalog,
                              BotRunInputs inputs, const Outputs& outputs) {
  inputs.request.set_return_ghosts(!options.ghosts_out.empty());
  const Stopwatch stopwatch;
  ASSIGN_OR_RETURN(v1::SimulateRunsResponse response,
                   PlayRemoteRuns(fleet, catalog, std::move(inputs.request)));
  meta::NoteRefits(inputs.refits, *response.mutable_report()->mutable_stamp());
  const double seconds = stopwatch.seconds();
  RETURN_IF_ERROR(
      WriteRunFiles(options, response.report(),
                    {response.ghosts().data(),
                     response.ghosts().data() + response.ghosts_size()},
                    outputs));
  if (outputs.TakesStandardOutput()) return absl::OkStatus();
  return PrintRuns(options, response.report(), seconds);
}

absl::Status CheckLogFlags(const RunsOptions& options) {
  if (options.log > 0 && !options.remote.server.empty()) {
    return absl::InvalidArgumentError(
        "--log cannot go with --server, which returns no run's log");
  }
  if (options.log > options.runs.count)
    return absl::InvalidArgumentError(
        absl::StrCat("--log ", options.log, ": --count gives only ",
                     text::FormatCount(options.runs.count, "run")));
  if (options.battle > 0 && options.log == 0)
    return absl::InvalidArgumentError("--battle needs --log");
  return CheckHtmlFlag(options);
}

absl::Status CheckFormatFlag(const RunsOptions& options) {
  RETURN_IF_ERROR(options.format.CheckAgainstJson(options.json));
  if (!options.format.rows().has_value()) return absl::OkStatus();
  if (!options.remote.server.empty()) {
    return absl::InvalidArgumentError(
        "--format csv and jsonl cannot go with --server, which returns only "
        "the runs' statistics");
  }
  if (options.log == 0) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "--format csv and jsonl cannot go with --log, which prints one run");
}

// Receives each run's record, for the statistics and for any rows.
class RunCollector {
 public:
  // From now on each run is printed too, and a failed write ends `simulation`.
  void PrintRows(RowFormat format, run::Simulation& simulation,
                 ProgressBar& progress) {
    simulation_ = &simulation;
    rows_.emplace(format, simulation,
                  std::bind_front(&ProgressBar::PrintAbove, &progress));
  }

  void Add(const run::RunRecord& record) {
    stats_.Add(record);
    if (!rows_.has_value()) return;
    print_status_ = rows_->Add(record);
    if (!print_status_.ok()) simulation_->Cancel(print_status_);
  }

  const meta::RunStats& stats() const { return stats_; }
  // A write may also fail when it is too late to cancel the simulation.
  const absl::Status& print_status() const { return print_status_; }

 private:
  meta::RunStats stats_;
  run::Simulation* simulation_ = nullptr;
  std::optional<RunRows> rows_;
  absl::Status print_status_;
};

absl::Status RunRuns(const RunsOptions& options) {
  RETURN_IF_ERROR(CheckFormatFlag(options));
  RETURN_IF_ERROR(CheckLogFlags(options));
  ASSIGN_OR_RETURN(const auto fleet, options.remote.Open());
  Outputs outputs(options.force);
  ASSIGN_OR_RETURN(const auto catalog, options.catalog.Load());
  ASSIGN_OR_RETURN(const auto rules, run::Rulebook::Create(catalog));
  ASSIGN_OR_RETURN(BotRunInputs inputs,
                   options.runs.Load(catalog, options.seed));
  v1::SimulateRunsRequest& request = inputs.request;
  ASSIGN_OR_RETURN(*request.mutable_rules(), options.rules.Load(*catalog));
  if (request.rules().ByteSizeLong() == 0) request.clear_rules();
  if (fleet != nullptr) {
    RETURN_IF_ERROR(run::Simulation::Check(rules, request));
    RETURN_IF_ERROR(PlanRunFiles(options, outputs));
    return PlayRunsOnServer(options, *fleet, *catalog, std::move(inputs),
                            outputs);
  }

  RunCollector collector;
  std::optional<ProgressBar> progress(std::in_place, options.runs.count,
                                      /*wanted=*/true, "run");
  ASSIGN_OR_RETURN(
      const auto simulation,
      run::Simulation::Create(
          rules, request,
          {.logged_run = static_cast<int>(options.log) - 1,
           .on_run = std::bind_front(&RunCollector::Add, &collector),
           .on_progress = progress->Callback()}));
  RETURN_IF_ERROR(PlanRunFiles(options, outputs));
  const std::optional<RowFormat> rows = options.format.rows();
  if (rows.has_value()) collector.PrintRows(*rows, *simulation, *progress);
  const Stopwatch stopwatch;
  RETURN_IF_ERROR(
      simulation->Run(*batch::MakeTbbExecutor(options.threads.count())));
  const double seconds = stopwatch.seconds();
  progress.reset();
  RETURN_IF_ERROR(collector.print_status());

  v1::RunsReport report = collector.stats().Report(*simulation);
  meta::NoteRefits(inputs.refits, *report.mutable_stamp());
  RETURN_IF_ERROR(
      WriteRunFiles(options, report, simulation->pool().All(), outputs));
  if (rows.has_value() ||
      (outputs.TakesStandardOutput() && options.html.empty()))
    return absl::OkStatus();
  if (options.log > 0)
    return ShowLog(options, simulation->log(), catalog, outputs);
  return PrintRuns(options, report, seconds);
}

absl::Status RunRunsReplay(const RunsOptions& options) {
  RETURN_IF_ERROR(CheckHtmlFlag(options));
  Outputs outputs(options.force);
  ASSIGN_OR_RETURN(const auto catalog, options.catalog.Load());
  ASSIGN_OR_RETURN(const auto rules, run::Rulebook::Create(catalog));
  constexpr int64_t kMaxLogBytes = 64 << 20;
  ASSIGN_OR_RETURN(const InputFile input,
                   ReadInput(options.log_file, kMaxLogBytes));
  RETURN_IF_ERROR(PlanRunFiles(options, outputs));
  v1::RunLog log;
  const absl::Status read = json::ReadJson(input.text, input.name, log);
  // A newer log may fail to parse at an unknown field. FirstDifference then
  // reports its format, which is the more useful error.
  if (log.format_version() <= run::kRunFormat) RETURN_IF_ERROR(read);
  const absl::StatusOr<std::string> difference =
      run::FirstDifference(*rules, log);
  RETURN_IF_ERROR(
      AsBadInput(text::Escape(input.name) + ": ", difference.status()));
  if (difference->empty()) return ShowLog(options, log, catalog, outputs);
  Log(absl::StrCat(text::Escape(input.name),
                   ": the log is false: ", *difference));
  return NegativeVerdict();
}

FlagList RunLogFlags(RunsOptions& options) {
  return {
      NumberFlag("--battle",
                 "Print this battle of the logged run, counted from 1", 1,
                 1'000'000, options.battle),
      TextFlag("--html", "PAGE",
               "Write the battle that --battle names as a page", options.html),
      ForceFlag(options.force), JsonFlag(options.json),
      CatalogFlags(options.catalog)};
}

Command RunsReplayCommand() {
  const auto options = std::make_shared<RunsOptions>();
  return {
      .name = "replay",
      .summary = "Play a run again from its log, and print it",
      .details =
          "If the choices do not give the log's events, the exit status is 3.",
      .examples =
          {"lanesim runs replay run.json --battle 4 --html battle.html"},
      .flags = {Argument("LOG",
                         "A run's log, as `runs --log N --json` prints it",
                         options->log_file),
                RunLogFlags(*options), LanguageFlag(options->language)},
      .run = [options] { return RunRunsReplay(*options); },
  };
}

}  // namespace

Command RunsCommand() {
  const auto options = std::make_shared<RunsOptions>();
  return {
      .name = "runs",
      .summary = "Have bots play whole runs, and report on the economy",
      .details =
          "The runs meet each other's ghosts, day by day. Results do not "
          "depend on the threads. With --server, one server plays all the "
          "runs.",
      .examples = {"lanesim runs --count 6000 --out economy",
                   "lanesim runs --ghosts-out ghosts.jsonl",
                   "lanesim runs --format csv > days.csv",
                   "lanesim runs --count 60 --log 2"},
      .flags =
          {NumberFlag("--count", "The number of runs, up to 1e6", 1,
                      run::kMaxRuns, options->runs.count),
           SeedFlag(options->seed), ThreadsFlag(options->threads),
           RemoteFlags(options->remote),
           TextFlag("--out", "DIR",
                    "Write index.html and runs.json to this folder",
                    options->out),
           LanguageFlag(options->language),
           TextFlag("--ghosts-out", "FILE",
                    "Write the runs' ghosts as a ladder for `meta`",
                    options->ghosts_out),
           FormatFlag(
               "Print the statistics as tables, or a row for each run and day",
               options->format),
           NumberFlag(
               "--log",
               "Print this run, counted from 1, in place of the statistics", 1,
               run::kMaxRuns, options->log),
           BotRunFlags(options->runs), RunLogFlags(*options),
           RulesFlags(options->rules)},
      .run = [options] { return RunRuns(*options); },
      .subcommands = {RunsReplayCommand()},
  };
}

}  // namespace lanesim::cli
