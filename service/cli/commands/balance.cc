// `lanesim balance` searches for a small patch that meets a file of goals.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/balance.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/balance_files.h"
#include "service/cli/files/input.h"
#include "service/cli/files/meta_files.h"
#include "service/cli/files/patch_base.h"
#include "service/cli/files/saved_search.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/outputs.h"
#include "service/cli/io/stopwatch.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/balance_text.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/progress.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/meta/balance/solver.h"
#include "sim/run/bots/simulation.h"

namespace lanesim::cli {
namespace {

constexpr int64_t kBalanceBudget = 3'000'000;
constexpr int64_t kBalanceRuns = 2400;

struct BalanceOptions {
  std::string PathInOut(const char* name) const {
    return std::filesystem::path(out) / name;
  }

  std::string goals;
  std::string out;
  // No decks are sampled, since bots' ghosts stand in for a missing ladder.
  StudyOptions study = {.sample = 0, .budget = kBalanceBudget};
  BotRunOptions runs = {.count = kBalanceRuns};
  int64_t rounds = 16;
  LanguageOptions language;
  bool json = false;
  bool force = false;
};

// Checks that the decks come either from `--decks` or from bots.
absl::Status CheckSourceOfDecks(const BalanceOptions& options,
                                const StudyInputs& study) {
  if (options.study.decks.empty()) {
    if (study.catalog->proto().economy().days() > 0) return absl::OkStatus();
    return absl::InvalidArgumentError(
        "the catalog has no `economy`, so bots cannot play it; give a ladder "
        "with --decks");
  }
  const BotRunOptions& runs = options.runs;
  if (runs.count != kBalanceRuns || !runs.bots.empty() ||
      runs.ghosts_per_day != 0) {
    return absl::InvalidArgumentError(
        "--decks takes the place of bots' runs, so it cannot go with --runs, "
        "--bot or --ghosts-per-day");
  }
  return absl::OkStatus();
}

absl::StatusOr<meta::BalanceJob> LoadBalanceJob(const BalanceOptions& options) {
  constexpr int64_t kMaxGoalsBytes = 1 << 20;
  ASSIGN_OR_RETURN(StudyInputs study, options.study.Load());
  RETURN_IF_ERROR(CheckSourceOfDecks(options, study));
  if (options.study.decks.empty()) study.job.clear_ladder();
  ASSIGN_OR_RETURN(const InputFile input,
                   ReadInput(options.goals, kMaxGoalsBytes));
  ASSIGN_OR_RETURN(meta::Goals goals, meta::ReadGoals(input.text, input.name,
                                                      study.catalog->proto()));
  ASSIGN_OR_RETURN(BotRunInputs runs,
                   options.runs.Load(study.catalog, /*seed=*/0));
  const v1::LaneRefits refits =
      options.study.decks.empty() ? runs.refits : study.job.ladder().refits();
  return meta::BalanceJob{.catalog = study.catalog,
                          .goals = std::move(goals),
                          .study = std::move(study.job),
                          .runs = std::move(runs.request),
                          .most_rounds = static_cast<int>(options.rounds),
                          .refits = refits};
}

// Returns hooks that play both battles and runs where the flags say.
absl::StatusOr<meta::BalanceHooks> OpenBalanceHooks(
    const BatchRunnerOptions& options, const meta::BalanceJob& job) {
  ASSIGN_OR_RETURN(const auto fleet, options.remote.Open());
  meta::BalanceHooks hooks;
  hooks.runner = options.OpenOn(fleet, job.catalog, job.study.rules());
  if (fleet == nullptr) {
    hooks.play_runs = meta::LocalRuns(hooks.runner.executor);
    return hooks;
  }
  hooks.play_runs = [fleet](const auto& catalog,
                            v1::SimulateRunsRequest request) {
    return PlayRemoteRuns(*fleet, *catalog, std::move(request));
  };
  return hooks;
}

// Returns the state that is saved at `path`, or else `start`.
absl::StatusOr<v1::BalanceProgress> ResumeOrStart(const std::string& path,
                                                  v1::BalanceProgress start,
                                                  bool force) {
  for (const std::string& other : OtherSavedSearches(path)) {
    Log(text::Escape(other) +
        ": is a search of other inputs, so it is neither resumed nor removed");
  }
  absl::StatusOr<v1::BalanceProgress> saved = ReadSavedSearch(path, start);
  if (absl::IsNotFound(saved.status())) return start;
  if (saved.ok()) {
    Log(absl::StrCat("resuming after round ", saved->rounds_size(), ", from ",
                     text::Escape(path)));
  }
  if (!absl::IsDataLoss(saved.status())) return saved;
  if (!force) {
    return absl::InvalidArgumentError(
        absl::StrCat(saved.status().message(),
                     "; move it away or give --force, to start afresh"));
  }
  Log(absl::StrCat(saved.status().message(), "; starting afresh"));
  return start;
}

// Runs the solver, shows its progress, and saves its state after each round.
absl::StatusOr<meta::BalanceResult> SearchAndSave(const meta::BalanceJob& job,
                                                  meta::BalanceHooks hooks,
                                                  v1::BalanceProgress progress,
                                                  const std::string& saved_path,
                                                  const Outputs& outputs) {
  const Stopwatch stopwatch;
  ActivityLine activity;
  activity.Begin("starting");
  hooks.on_stage = [&](const std::string& stage) { activity.Begin(stage); };
  hooks.runner.on_played = [&](int64_t count) { activity.AddBattles(count); };
  hooks.on_round = [&](const v1::BalanceProgress& reached) {
    RETURN_IF_ERROR(
        outputs.WriteFile(saved_path, ContentOf(SavedSearchBytes(reached))));
    activity.LogAbove(
        RoundLine(reached, job.goals.criteria, stopwatch.seconds()));
    return absl::OkStatus();
  };
  return meta::Balance(job, hooks, std::move(progress));
}

// A search takes minutes, in which a designer may well edit the catalog.
void WarnIfBaseChanged(const BalanceOptions& options, const PatchBase& base) {
  const std::string& path = options.study.catalog.path;
  const auto now = CatalogOptions{path, {}}.Load();
  if (now.ok() && (*now)->version() == base.catalog->version() &&
      (*now)->economy_version() == base.catalog->economy_version()) {
    return;
  }
  Log(text::Escape(path) +
      ": has changed since the search began, and the verdict holds only for "
      "the patch on the catalog as it was");
}

absl::Status PrintBalance(const BalanceOptions& options,
                          const v1::BalanceReport& report) {
  RETURN_IF_ERROR(
      options.json ? PrintJson(report)
                   : Print(absl::StrCat(
                         BalanceText(report), "Wrote ",
                         text::Escape(options.PathInOut(kPatchName)), " and ",
                         text::Escape(options.PathInOut(kIndexName)), "\n")));
  if (report.verdict() == "met") return absl::OkStatus();
  return report.verdict() == "unclear" ? InconclusiveVerdict()
                                       : NegativeVerdict();
}

absl::Status RunBalance(const BalanceOptions& options) {
  Outputs outputs(options.force);
  ASSIGN_OR_RETURN(const meta::BalanceJob job, LoadBalanceJob(options));
  ASSIGN_OR_RETURN(meta::BalanceHooks hooks,
                   OpenBalanceHooks(options.study.runner, job));

  v1::BalanceProgress start = meta::StartOfSearch(job);
  const std::string saved_path = SavedSearchPath(options.out, start);
  RETURN_IF_ERROR(
      outputs.Plan({.files = {{saved_path, {.makes_folders = true}}},
                    .folder = {options.out, BalanceFolderSpec()}}));
  const CatalogOptions& catalog = options.study.catalog;
  ASSIGN_OR_RETURN(const PatchBase base,
                   FindPatchBase(catalog.path, options.PathInOut(kPatchName)));
  ASSIGN_OR_RETURN(v1::BalanceProgress progress,
                   ResumeOrStart(saved_path, std::move(start), options.force));
  ASSIGN_OR_RETURN(const meta::BalanceResult result,
                   SearchAndSave(job, std::move(hooks), std::move(progress),
                                 saved_path, outputs));

  ASSIGN_OR_RETURN(const std::vector<FolderFile> files,
                   BalanceFiles(result.report, base, catalog.settings,
                                *result.patched, options.language.korean()));
  RETURN_IF_ERROR(outputs.WriteFolder(files));
  // If the file stays, the next run only repeats the verdict.
  std::error_code ignored;
  std::filesystem::remove(saved_path, ignored);
  WarnIfBaseChanged(options, base);
  return PrintBalance(options, result.report);
}

// Returns the flags of studies and of bots, without those for other sources of
// decks. The budget has a meaning of its own here.
FlagList BalanceStudyFlags(BalanceOptions& options) {
  FlagList flags;
  for (Flag flag :
       FlagList{StudyFlags(options.study), BotRunFlags(options.runs)}) {
    if (flag.name == "--sample" || flag.name == "--ghosts-in") continue;
    if (flag.name == "--decks")
      flag.help = "A ladder to use in place of bots' ghosts; may be repeated";
    if (flag.name == "--budget") {
      flag.help = absl::StrCat(
          "The battles of the verdict on one game, at least 10000. All samples "
          "of the search follow from it (default ",
          kBalanceBudget, ")");
    }
    flags = {flags, std::move(flag)};
  }
  return flags;
}

}  // namespace

Command BalanceCommand() {
  constexpr int64_t kLeastRuns = 60;
  constexpr int64_t kMostRounds = 100;
  const auto options = std::make_shared<BalanceOptions>();
  return {
      .name = "balance",
      .summary = "Search for a small patch that meets a file of goals",
      .details =
          "Writes patch.txtpb, patch.xlsx, notes.md, balance.json and "
          "index.html. After a kill, the same command resumes. The exit status "
          "is 0 if the goals are met, 3 if not, and 4 if that is unclear.",
      .examples = {"lanesim balance --goals examples/balance/goals.txt --out "
                   "patch",
                   "lanesim balance --goals goals.txt --out patch --catalog "
                   "catalog.xlsx --decks ghosts.jsonl --lang ko"},
      .flags = {Required(TextFlag("--goals", "FILE",
                                  "The goals, and what the solver may change",
                                  options->goals)),
                Required(TextFlag("--out", "DIR",
                                  "The folder for the patch and its report",
                                  options->out)),
                NumberFlag("--rounds",
                           "The most rounds of the search, from 2 to 100", 2,
                           kMostRounds, options->rounds),
                NumberFlag("--runs",
                           "The bots' runs for the verdict on one game, at "
                           "least 60",
                           kLeastRuns, run::kMaxRuns, options->runs.count),
                BalanceStudyFlags(*options), ForceFlag(options->force),
                LanguageFlag(options->language), JsonFlag(options->json),
                BatchRunnerFlags(options->study.runner)},
      .run = [options] { return RunBalance(*options); },
  };
}

}  // namespace lanesim::cli
