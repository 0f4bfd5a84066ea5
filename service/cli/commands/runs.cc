// `lanesim runs` and `lanesim runs replay`: whole runs, played by bots.

#include <cmath>
#include <cstdint>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/input.h"
#include "service/cli/files/meta_files.h"
#include "service/cli/files/report_folder.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/runs_flags.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/outputs.h"
#include "service/cli/io/stopwatch.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/progress.h"
#include "service/cli/print/runs_text.h"
#include "service/cli/print/text_table.h"
#include "service/cli/print/timeline.h"
#include "service/pages/replay_page.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/batch/executor.h"
#include "sim/meta/report/run_stats.h"
#include "sim/replay/replay_recorder.h"
#include "sim/run/bots/simulation.h"
#include "sim/run/check_state.h"
#include "sim/run/log.h"

namespace lanesim::cli {
namespace {

constexpr char kRunsJsonName[] = "runs.json";

struct RunsOptions {
  BotRunOptions runs = {.count = 3000};
  uint64_t seed = 0;
  ThreadOptions threads;
  CatalogOptions catalog;
  std::string ghosts_out;
  std::string out;
  LanguageOptions language;
  bool force = false;
  bool json = false;
  // From 1. 0 means none.
  int64_t log = 0;
  int64_t battle = 0;
  std::string html;
  // Of the replay.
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
        "--battle: the run has " + FormatCount(std::ssize(battles), "battle"));
  const v1::RunBattle& battle = *battles[options.battle - 1];
  ASSIGN_OR_RETURN(const auto replay, replay::ReplayRecorder(catalog).Record(
                                          battle.deck_a(), battle.deck_b(),
                                          battle.rules(), battle.seed()));
  if (!options.html.empty())
    return outputs.WriteFile(options.html, pages::ReplayPage(replay));
  return options.json ? PrintJson(replay) : Print(TimelineText(replay));
}

absl::Status ShowLog(const RunsOptions& options, const v1::RunLog& log,
                     const std::shared_ptr<const catalog::Catalog>& catalog,
                     const Outputs& outputs) {
  if (options.battle > 0) return ShowBattle(options, log, catalog, outputs);
  return options.json ? PrintJson(log) : Print(RunLogText(log));
}

absl::Status PlanRunFiles(const RunsOptions& options, Outputs& outputs) {
  return outputs.Plan(
      {.files = {{options.ghosts_out}, {options.html}},
       .folder = {options.out, ReportFolderSpec(kRunsJsonName)}});
}

absl::Status WriteRunFiles(const RunsOptions& options,
                           const run::Simulation& simulation,
                           const v1::RunsReport& report,
                           const Outputs& outputs) {
  absl::Status status;
  if (!options.out.empty()) {
    status = outputs.WriteFolder(
        ReportFiles(report, kRunsJsonName, options.language.korean()));
  }
  if (!status.ok() || options.ghosts_out.empty()) return status;
  return outputs.WriteFile(options.ghosts_out, [&](const auto& write) {
    for (const v1::Deck* ghost : simulation.pool().All())
      write(JsonWithoutDefaults(*ghost) + "\n");
  });
}

absl::StatusOr<std::shared_ptr<const run::Rulebook>> LoadRulebook(
    const RunsOptions& options,
    std::shared_ptr<const catalog::Catalog>& catalog) {
  if (!options.html.empty() && options.battle == 0)
    return absl::InvalidArgumentError("--html needs --battle");
  ASSIGN_OR_RETURN(const auto loaded, options.catalog.Load());
  return run::Rulebook::Create(catalog = loaded);
}

absl::Status RunRuns(const RunsOptions& options) {
  if (options.log > options.runs.count)
    return absl::InvalidArgumentError(
        absl::StrCat("--log ", options.log, ": --count gives only ",
                     FormatCount(options.runs.count, "run")));
  if (options.battle > 0 && options.log == 0)
    return absl::InvalidArgumentError("--battle needs --log");
  Outputs outputs(options.force);
  std::shared_ptr<const catalog::Catalog> catalog;
  ASSIGN_OR_RETURN(const auto rules, LoadRulebook(options, catalog));
  ASSIGN_OR_RETURN(const auto request,
                   options.runs.Load(*catalog, options.seed));

  meta::RunStats stats;
  std::optional<ProgressBar> progress(std::in_place, options.runs.count, true,
                                      "run");
  const auto simulation = run::Simulation::Create(
      rules, request,
      {.logged_run = static_cast<int>(options.log) - 1,
       .on_run = std::bind_front(&meta::RunStats::Add, &stats),
       .on_progress = std::bind_front(&ProgressBar::Advance, &*progress)});
  absl::Status status = simulation.status();
  if (status.ok()) status = PlanRunFiles(options, outputs);
  const Stopwatch stopwatch;
  if (status.ok())
    status =
        (*simulation)->Run(*batch::MakeTbbExecutor(options.threads.count()));
  const double seconds = stopwatch.seconds();
  progress.reset();
  if (!status.ok()) return status;

  const v1::RunsReport report = stats.Report(**simulation);
  if (status = WriteRunFiles(options, **simulation, report, outputs);
      !status.ok())
    return status;
  if (outputs.TakesStandardOutput() && options.html.empty()) return status;
  if (options.log > 0)
    return ShowLog(options, (*simulation)->log(), catalog, outputs);
  if (options.json) return PrintJson(report);
  return Print(absl::StrCat(
      RunsText(report), "\nPlayed ", FormatCount(report.run_days(), "run-day"),
      " in ", Seconds(std::lround(1000 * seconds)), ": ",
      FormatInteger(
          std::lround(static_cast<double>(report.run_days()) / seconds)),
      " a second\n",
      options.out.empty()
          ? ""
          : "Wrote " + text::Escape(options.out) + "/index.html\n"));
}

absl::Status RunRunsReplay(const RunsOptions& options) {
  Outputs outputs(options.force);
  std::shared_ptr<const catalog::Catalog> catalog;
  ASSIGN_OR_RETURN(const auto rules, LoadRulebook(options, catalog));
  constexpr int64_t kMaxLogBytes = 64 << 20;
  ASSIGN_OR_RETURN(const InputFile input,
                   ReadInput(options.log_file, kMaxLogBytes));
  RETURN_IF_ERROR(PlanRunFiles(options, outputs));
  v1::RunLog log;
  const absl::Status read = json::ReadJson(input.text, input.name, log);
  // A newer log may have stopped the reading at a field that is not known.
  if (!read.ok() && log.format_version() <= run::kRunFormat)
    return absl::Status(read);
  const absl::StatusOr<std::string> difference =
      run::FirstDifference(*rules, log);
  if (!difference.ok())
    return absl::InvalidArgumentError(absl::StrCat(
        text::Escape(input.name), ": ", difference.status().message()));
  if (difference->empty()) return ShowLog(options, log, catalog, outputs);
  Log(absl::StrCat(text::Escape(input.name),
                   ": the log is false: ", *difference));
  return NegativeVerdict();
}

std::vector<Flag> WithLogFlags(RunsOptions& options, std::vector<Flag> flags) {
  flags.insert(
      flags.end(),
      {NumberFlag("--battle", "Show this battle of the log, from 1", 1,
                  1'000'000, options.battle),
       TextFlag("--html", "PAGE", "Write that battle as a page", options.html),
       ForceFlag(options.force), JsonFlag(options.json),
       CatalogFlag(options.catalog), SetFlag(options.catalog)});
  return flags;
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
      .flags = WithLogFlags(
          *options, {Argument("LOG", "As `runs --log N --json` prints it",
                              options->log_file)}),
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
          "depend on the threads.",
      .examples = {"lanesim runs --count 6000 --out economy",
                   "lanesim runs --ghosts-out ghosts.jsonl",
                   "lanesim runs --count 60 --log 2"},
      .flags = WithLogFlags(
          *options,
          WithRunsFlags(
              options->runs,
              {NumberFlag("--count", "How many runs", 1, run::kMaxRuns,
                          options->runs.count),
               SeedFlag(options->seed), ThreadsFlag(options->threads),
               TextFlag("--out", "DIR", "Write index.html and runs.json there",
                        options->out),
               LanguageFlag(options->language),
               TextFlag("--ghosts-out", "FILE",
                        "Write the runs' ghosts as a ladder for `meta`",
                        options->ghosts_out),
               NumberFlag("--log",
                          "Print this run, from 1, in place of the statistics",
                          1, run::kMaxRuns, options->log)})),
      .run = [options] { return RunRuns(*options); },
      .subcommands = {RunsReplayCommand()},
  };
}

}  // namespace lanesim::cli
