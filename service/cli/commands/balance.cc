// `lanesim balance` finds the smallest patch that meets a file of goals.

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/input.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/stopwatch.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/message_json.h"
#include "sim/base/status_macros.h"
#include "sim/meta/balance/solver.h"
#include "sim/run/bots/simulation.h"

namespace lanesim::cli {
namespace {

struct BalanceOptions {
  std::string goals;
  StudyOptions study;
  BotRunOptions runs;
  int64_t rounds = 16;
  bool json = false;
};

absl::StatusOr<meta::BalanceJob> LoadBalanceJob(const BalanceOptions& options) {
  constexpr int64_t kMaxGoalsBytes = 1 << 20;
  ASSIGN_OR_RETURN(StudyInputs study, options.study.Load());
  if (options.study.decks.empty()) study.job.clear_ladder();
  meta::BalanceJob job = {.catalog = study.catalog,
                          .study = std::move(study.job),
                          .most_rounds = static_cast<int>(options.rounds)};
  ASSIGN_OR_RETURN(const InputFile input,
                   ReadInput(options.goals, kMaxGoalsBytes));
  ASSIGN_OR_RETURN(
      job.goals, meta::ReadGoals(input.text, input.name, job.catalog->proto()));
  ASSIGN_OR_RETURN(job.runs, options.runs.Load(*job.catalog, /*seed=*/0));
  return job;
}

absl::Status RunBalance(const BalanceOptions& options) {
  ASSIGN_OR_RETURN(const meta::BalanceJob job, LoadBalanceJob(options));
  meta::BalanceHooks hooks;
  ASSIGN_OR_RETURN(hooks.runner,
                   options.study.runner.Open(job.catalog, job.study.rules()));
  hooks.play_runs = meta::LocalRuns(hooks.runner.executor);
  const Stopwatch stopwatch;
  hooks.on_stage = [&](const std::string& stage) {
    Log(absl::StrCat(stage, " (", stopwatch.seconds(), " s, cpu ",
                     clock() / CLOCKS_PER_SEC, ")"));
  };
  ASSIGN_OR_RETURN(const meta::BalanceResult result,
                   meta::Balance(job, hooks, meta::StartOfSearch(job)));
  return PrintJson(result.report);
}

}  // namespace

Command BalanceCommand() {
  const auto options = std::make_shared<BalanceOptions>();
  options->study.budget = 3'000'000;
  options->runs.count = 2400;
  return {
      .name = "balance",
      .summary = "Find the smallest patch that meets a file of goals",
      .examples = {"lanesim balance --goals examples/balance/goals.txt"},
      .flags = {TextFlag("--goals", "FILE", "The goals", options->goals),
                NumberFlag("--runs", "The number of runs for the verdict", 60,
                           run::kMaxRuns, options->runs.count),
                NumberFlag("--rounds", "The most rounds of the search", 2, 100,
                           options->rounds),
                JsonFlag(options->json), BotRunFlags(options->runs),
                StudyFlags(options->study),
                BatchRunnerFlags(options->study.runner)},
      .run = [options] { return RunBalance(*options); },
  };
}

}  // namespace lanesim::cli
